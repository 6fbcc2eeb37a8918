variable "name" {
  type = string
}

locals {
  is_site = false
}

resource "aws_s3_bucket" "pages" {
  bucket = var.name

  dynamic "website" {
    for_each = (local.is_site ? { index_document = "home.html" } : null)[*]

    content {
      index_document = website.value.index_document
    }
  }
}

provider "aws" {
  region = "eu-north-1"
}
