variable "image_id" {}
variable "profile" {}
variable "vpc_id" {}
variable "domain" {}
variable "firewall" {}

variable "subnets" {
  type = "list"
}

variable "zones" {
  type    = "list"
  default = []
}

variable "tags" {
  type = "list"
}

resource "aws_launch_configuration" "web" {
  name_prefix          = "web-"
  image_id             = "${var.image_id}"
  instance_type        = "t2.micro"
  iam_instance_profile = "${var.profile}"
  security_groups      = ["${var.firewall}"]
  user_data            = "#!/bin/sh\necho search ${var.domain} >> /etc/resolv.conf\n"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "web" {
  name                      = "web"
  launch_configuration      = "${aws_launch_configuration.web.name}"
  availability_zones        = ["${var.zones}"]
  vpc_zone_identifier       = ["${var.subnets}"]
  min_size                  = 0
  max_size                  = 2
  wait_for_capacity_timeout = "0"

  tags = ["${concat(list(map("key", "Name", "value", "web", "propagate_at_launch", true)), var.tags)}"]
}

resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = "${aws_autoscaling_group.web.id}"
  alb_target_group_arn   = "${aws_lb_target_group.web.arn}"
}

resource "aws_autoscaling_policy" "up" {
  name                   = "up"
  autoscaling_group_name = "${aws_autoscaling_group.web.name}"
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
  cooldown               = 300
}

resource "aws_lb" "web" {
  name            = "web"
  subnets         = ["${var.subnets}"]
  security_groups = ["${var.firewall}"]
}

resource "aws_lb_target_group" "web" {
  name     = "web"
  port     = 8080
  protocol = "HTTP"
  vpc_id   = "${var.vpc_id}"
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = "${aws_lb.web.arn}"
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = "${aws_lb_target_group.web.arn}"
  }
}

resource "aws_elb" "legacy" {
  name            = "legacy"
  subnets         = ["${var.subnets}"]
  security_groups = ["${var.firewall}"]

  listener {
    lb_port           = 80
    lb_protocol       = "http"
    instance_port     = 8080
    instance_protocol = "http"
  }
}

output "dns_name" {
  value = "${aws_lb.web.dns_name}"
}

output "zone_id" {
  value = "${aws_lb.web.zone_id}"
}

output "summary" {
  value = "${aws_autoscaling_group.web.arn} ${aws_lb.web.arn_suffix} ${aws_lb_target_group.web.arn_suffix} ${aws_elb.legacy.id} ${aws_elb.legacy.dns_name}"
}
