# TODO(tflift): provider-versions: Terraform 0.12 and later need the aws
#   provider 2.7.0 or newer, which its version constraint shuts out; raise it,
#   following the provider's upgrade guide
provider "aws" {
  version = "~> 1.60"
  region  = var.region
}

variable "region" {
  default = "eu-west-1"
}
