provider "aws" {
  region = "eu-west-1"
}

resource "aws_acm_certificate" "www" {
  domain_name       = "www.shop.example"
  validation_method = "DNS"
}

resource "aws_route53_record" "validation" {
  zone_id = "Z123456"
  name    = tolist(aws_acm_certificate.www.domain_validation_options).0.resource_record_name
  type    = "CNAME"
  ttl     = 60
  records = [lookup(tolist(aws_acm_certificate.www.domain_validation_options)[0], "resource_record_value")]
}
