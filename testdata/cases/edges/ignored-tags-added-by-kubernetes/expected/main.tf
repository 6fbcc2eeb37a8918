resource "aws_subnet" "public" {
  vpc_id     = "vpc-0e0e0e0e"
  cidr_block = "10.0.0.0/24"

  lifecycle {
    # TODO(tflift): unquote-references: 0.11 ignored every key of `tags` that
    #   starts like this; all of `tags` is ignored now, so name the keys
    ignore_changes = [tags]
  }
}
