provider "aws" {
  region  = "eu-west-1"
  version = "~> 1.60"
}

data "aws_region" "here" {
  current = true
}

resource "aws_vpc" "main" {
  cidr_block         = "10.0.0.0/16"
  enable_classiclink = false
}

resource "aws_route53_zone" "internal" {
  name   = "shop.internal"
  vpc_id = "${aws_vpc.main.id}"
}

resource "aws_eip" "nat" {
  vpc = true
}

resource "aws_iam_instance_profile" "web" {
  roles = ["web"]
}

resource "aws_appautoscaling_policy" "down" {
  name               = "down"
  service_namespace  = "ecs"
  resource_id        = "service/shop/web"
  scalable_dimension = "ecs:service:DesiredCount"
  adjustment_type    = "ChangeInCapacity"
  cooldown           = 60

  step_adjustment {
    metric_interval_upper_bound = 0
    scaling_adjustment          = -1
  }
}

resource "aws_lambda_function" "worker" {
  function_name                  = "worker"
  role                           = "arn:aws:iam::123456789012:role/worker"
  filename                       = "worker.zip"
  handler                        = "worker.handle"
  runtime                        = "python3.7"
  reserved_concurrent_executions = 0
}
