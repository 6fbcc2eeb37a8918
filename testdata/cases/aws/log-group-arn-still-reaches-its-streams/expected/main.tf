provider "aws" {
  region = "eu-west-1"
}

resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}

data "aws_iam_policy_document" "base" {
  statement {
    actions   = ["logs:PutLogEvents"]
    resources = ["${aws_cloudwatch_log_group.app.arn}:*"]
  }
}

data "aws_iam_policy_document" "all" {
  source_policy_documents = [data.aws_iam_policy_document.base.json]
}

resource "aws_flow_log" "by_arn" {
  vpc_id          = "vpc-12345678"
  traffic_type    = "ALL"
  log_destination = aws_cloudwatch_log_group.app.arn
}
