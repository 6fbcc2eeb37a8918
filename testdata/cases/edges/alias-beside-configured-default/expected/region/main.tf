resource "aws_sqs_queue" "jobs" {}

module "logs" {
  source = "./logs"
  name   = aws_sqs_queue.jobs.name

  providers = {
    aws.backup = aws.backup
  }
}

provider "aws" {
  alias = "backup"
}
