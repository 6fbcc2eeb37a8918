resource "aws_subnet" "public" {
  vpc_id     = "vpc-0e0e0e0e"
  cidr_block = "10.0.0.0/24"

  lifecycle {
    ignore_changes = ["tags.%", "tags.kubernetes.io"]
  }
}
