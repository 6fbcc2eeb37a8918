terraform {
  backend "s3" {}
}

variable "stage" {}
variable "nodes" {}
variable "greeting" {}

resource "null_resource" "node" {
  count = "${var.nodes / 2}"

  triggers {
    greeting = "${var.stage}: ${var.greeting}"
  }
}
