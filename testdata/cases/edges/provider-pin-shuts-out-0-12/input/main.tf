provider "aws" {
  version = "~> 1.60"
  region  = "${var.region}"
}

variable "region" {
  default = "eu-west-1"
}
