terraform {
  backend "s3" {}
}

variable "stage" {}

variable "days" {
  default = 7
}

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
    days = "${var.days}"
  }
}
