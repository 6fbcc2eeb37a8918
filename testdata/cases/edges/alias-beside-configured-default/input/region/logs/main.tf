variable "name" {}

resource "aws_cloudwatch_log_group" "live" {
  name = "${var.name}"
}

resource "aws_cloudwatch_log_group" "copy" {
  provider = "aws.backup"
  name     = "${var.name}"
}
