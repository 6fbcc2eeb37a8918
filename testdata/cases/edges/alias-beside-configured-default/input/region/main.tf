resource "aws_sqs_queue" "jobs" {}

module "logs" {
  source = "./logs"
  name   = "${aws_sqs_queue.jobs.name}"
}
