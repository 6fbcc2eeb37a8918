provider "aws" {
  region = "eu-west-1"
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
  value = tonumber(coalesce(aws_api_gateway_rest_api.main.minimum_compression_size, "-1")) == -1 ? "off" : "on"
}

output "logs_acl" {
  value = coalesce(aws_s3_bucket.logs.acl, "private")
}

output "site_acl" {
  value = aws_s3_bucket.site.acl
}
