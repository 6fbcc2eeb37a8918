variable "arns" {
  type = map(string)
}

resource "aws_lb_listener" "shop" {
  load_balancer_arn = var.arns["balancer"]
  port              = 80

  default_action {
    type = "forward"
    # TODO(tflift): provider-upgrade: aws 6: An action with a forward block of
    #   several groups may no longer have target_group_arn. Remove
    #   target_group_arn. [id: listener-two-forms]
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
