# TODO(tflift): provider-versions: Terraform 0.12 and later cannot run this
#   release of aws; allow 2.7.0 or newer [id: aws]
provider "aws" {
  version = "~> 1.60"
  region  = var.region
}

variable "region" {
  default = "eu-west-1"
}
