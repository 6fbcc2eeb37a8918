terraform {
  required_version = ">= 1.3"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "bucket" {}
variable "role" {}
variable "notify_hash" {}

resource "aws_s3_object" "bundle" {
  bucket = var.bucket
  key    = "functions/bundle.zip"
  source = "bundle.zip"
}

resource "aws_lambda_function" "resize" {
  function_name = "resize"
  role          = var.role
  handler       = "resize.run"
  runtime       = "python3.9"
  s3_bucket     = var.bucket
  s3_key        = aws_s3_object.bundle.key
}

resource "aws_lambda_function" "notify" {
  function_name    = "notify"
  role             = var.role
  handler          = "notify.run"
  runtime          = "python3.9"
  filename         = "notify.zip"
  source_code_hash = var.notify_hash
}

resource "aws_cloudtrail" "audit" {
  name           = "audit"
  s3_bucket_name = var.bucket
}

output "hashes" {
  value = [aws_lambda_function.resize.code_sha256, aws_lambda_function.notify.source_code_hash]
}

output "trail" {
  value = aws_cloudtrail.audit.name
}
