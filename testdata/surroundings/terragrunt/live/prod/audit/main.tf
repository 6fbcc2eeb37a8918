terraform {
  backend "s3" {}
}

variable "stage" {}

variable "readers" {
  default = []
}

module "label" {
  source = "../../../modules/label"
  parts  = ["${var.stage}", "${var.readers}"]
}

resource "null_resource" "trail" {
  triggers {
    name = "${module.label.text}"
  }
}
