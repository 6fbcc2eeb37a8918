provider "aws" {
  region = "eu-west-1"
}

resource "aws_route53_zone" "main" {
  name = "shop.example"
}

resource "aws_route53_record" "www" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "www.${aws_route53_zone.main.name}"
  type    = "A"
  ttl     = 60
  records = ["192.0.2.1"]
}

resource "aws_launch_configuration" "web" {
  image_id      = "ami-12345678"
  instance_type = "t2.micro"
  user_data     = "search ${aws_route53_zone.main.name}. local"
}
