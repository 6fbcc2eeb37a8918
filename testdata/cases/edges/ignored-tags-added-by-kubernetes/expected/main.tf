resource "aws_subnet" "public" {
  vpc_id     = "vpc-0e0e0e0e"
  cidr_block = "10.0.0.0/24"

  lifecycle {
    # TODO(tflift): unquote-references: 0.11 ignored every key of `tags` that
    #   starts like this, and only whole keys can be named now, so all of `tags`
    #   is ignored; name the keys to ignore if other changes to it should be
    #   applied
    ignore_changes = [tags]
  }
}
