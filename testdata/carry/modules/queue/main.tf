terraform {
  backend "s3" {}
}

variable "stage" {}
variable "workers" {}

module "marker" {
  source = "../marker"
  text   = "${var.stage}: ${var.workers / 2}"
}
