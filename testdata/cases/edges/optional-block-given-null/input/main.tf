variable "name" {
  type = "string"
}

locals {
  is_site = false
}

resource "aws_s3_bucket" "pages" {
  bucket  = "${var.name}"
  website = local.is_site ? { index_document = "home.html" } : null
}

provider "aws" {
  region = "eu-north-1"
}
