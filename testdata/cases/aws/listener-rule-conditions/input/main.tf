provider "aws" {
  region  = "eu-west-1"
  version = "~> 2.7"
}

resource "aws_lb_listener_rule" "static" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/web/1/2"

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/web/1"
  }

  condition {
    field  = "host-header"
    values = ["shop.example"]
  }

  condition {
    field  = "path-pattern"
    values = ["/static/*"]
  }
}
