variable "healthy" {
  default = 0 # 0.11 read false as 0
}

resource "aws_autoscaling_group" "web" {
  min_size              = 0
  max_size              = 4
  launch_configuration  = "web"
  wait_for_elb_capacity = var.healthy
}
