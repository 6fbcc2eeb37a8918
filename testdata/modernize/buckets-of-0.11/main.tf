provider "aws" {
  region  = "us-east-1"
  version = "~> 2.7"
}

variable "versioned" {
  default = true
}

variable "days" {
  default = 30
}

data "aws_region" "here" {}

resource "aws_s3_bucket" "logs" {
  bucket = "shop-logs-${data.aws_region.here.name}"
  acl    = "log-delivery-write"

  # Nobody reads a log after a year.
  lifecycle_rule {
    enabled = true

    expiration {
      days = 365
    }
  }

  lifecycle_rule {
    id      = "archive"
    enabled = true
    prefix  = "site/"

    abort_incomplete_multipart_upload_days = 7

    transition {
      days          = "${var.days}"
      storage_class = "GLACIER"
    }

    noncurrent_version_expiration {
      days = 90
    }
  }
}

data "aws_iam_policy_document" "site" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::shop-site/*"]

    principals {
      type        = "AWS"
      identifiers = ["*"]
    }
  }
}

resource "aws_s3_bucket" "site" {
  bucket = "shop-site"
  acl    = "public-read"                                # anyone may list it
  policy = "${data.aws_iam_policy_document.site.json}"

  website {
    index_document = "index.html"
    error_document = "missing.html"
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://shop.example"]
    max_age_seconds = 600
  }

  logging {
    target_bucket = "${aws_s3_bucket.logs.id}"
    target_prefix = "site/"
  }

  versioning {
    enabled = "${var.versioned}"
  }
}

resource "aws_s3_bucket" "www" {
  bucket = "www-shop-site"
  acl    = "private"

  website {
    redirect_all_requests_to = "https://${aws_s3_bucket.site.website_endpoint}"
  }

  versioning {
    enabled = false
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket  = "${aws_s3_bucket.site.id}"
  key     = "index.html"
  content = "open"
}

module "vaults" {
  source = "./vaults"
  names  = ["invoices", "receipts"]
}

output "site" {
  value = "${aws_s3_bucket.site.website_endpoint}"
}
