provider "aws" {
  region = "eu-west-1"
}

resource "aws_lb_listener_rule" "static" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/web/1/2"

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/web/1"
  }

  condition {
    host_header {
      values = ["shop.example"]
    }
  }

  condition {
    path_pattern {
      values = ["/static/*"]
    }
  }
}
