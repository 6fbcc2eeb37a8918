variable "fifo" {
  default = ""
}

resource "aws_sqs_queue" "jobs" {
  fifo_queue = coalesce(var.fifo, false)
}
