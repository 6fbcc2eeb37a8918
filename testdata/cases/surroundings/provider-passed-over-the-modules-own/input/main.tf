provider "aws" {
  region = "eu-west-1"
}

module "copy" {
  source = "./copy"

  providers = {
    "aws"      = "aws"
    "aws.west" = "aws"
  }
}
