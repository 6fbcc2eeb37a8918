provider "aws" {
  alias  = "west"
  region = "us-west-2"
}

resource "aws_sqs_queue" "original" {}

resource "aws_sqs_queue" "copy" {
  provider = aws.west
  name     = aws_sqs_queue.original.name
}
