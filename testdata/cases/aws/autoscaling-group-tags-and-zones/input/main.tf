provider "aws" {
  region  = "eu-west-1"
  version = "~> 2.7"
}

variable "extra_tags" {
  type    = "list"
  default = []
}

variable "zones" {
  default = []
}

variable "subnets" {
  default = []
}

resource "aws_autoscaling_group" "web" {
  min_size             = 0
  max_size             = 2
  launch_configuration = "web"
  availability_zones   = ["${var.zones}"]
  vpc_zone_identifier  = ["${var.subnets}"]

  tags = ["${concat(list(map("key", "Name", "value", "web", "propagate_at_launch", true)), var.extra_tags)}"]

  lifecycle {
    ignore_changes = ["tags"]
  }
}
