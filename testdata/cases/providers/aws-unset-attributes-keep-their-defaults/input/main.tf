provider "aws" {
  version = "~> 2.0"
  region  = "eu-west-1"
}

resource "aws_api_gateway_rest_api" "main" {
  name = "main"
}

resource "aws_s3_bucket" "logs" {
  bucket = "logs"
}

resource "aws_s3_bucket" "site" {
  bucket = "site"
  acl    = "public-read"
}

output "compression" {
  value = "${aws_api_gateway_rest_api.main.minimum_compression_size == -1 ? "off" : "on"}"
}

output "logs_acl" {
  value = "${aws_s3_bucket.logs.acl}"
}

output "site_acl" {
  value = "${aws_s3_bucket.site.acl}"
}
