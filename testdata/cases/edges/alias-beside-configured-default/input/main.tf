provider "aws" {
  region = "eu-west-1"
}

provider "aws" {
  alias  = "backup"
  region = "eu-north-1"
}

module "region" {
  source = "./region"
}
