provider "aws" {
  region = "eu-west-1"
}

variable "extra_tags" {
  type    = list(map(string))
  default = []
}

variable "zones" {
  type    = list(string)
  default = []
}

variable "subnets" {
  type    = list(string)
  default = []
}

resource "aws_autoscaling_group" "web" {
  min_size             = 0
  max_size             = 2
  launch_configuration = "web"
  availability_zones   = length(var.subnets) > 0 ? null : var.zones
  vpc_zone_identifier  = length(var.subnets) == 0 ? null : var.subnets

  dynamic "tag" {
    for_each = concat([{ key = "Name", value = "web", propagate_at_launch = "1" }], var.extra_tags)

    content {
      key                 = tag.value.key
      value               = tag.value.value
      propagate_at_launch = tag.value.propagate_at_launch
    }
  }

  lifecycle {
    ignore_changes = [tag]
  }
}
