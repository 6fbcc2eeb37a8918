variable "arns" {
  type = map(string)
}

resource "aws_lb_listener" "shop" {
  load_balancer_arn = var.arns["balancer"]
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = var.arns["old"]

    forward {
      target_group {
        arn = var.arns["old"]
      }

      target_group {
        arn = var.arns["new"]
      }
    }
  }
}
