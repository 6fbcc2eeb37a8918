provider "aws" {
  region = "eu-west-1"
}

data "aws_region" "here" {
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_route53_zone" "internal" {
  name = "shop.internal"

  vpc {
    vpc_id = aws_vpc.main.id
  }
}

resource "aws_eip" "nat" {
  domain = "vpc"
}

resource "aws_iam_instance_profile" "web" {
  role = "web"
}

resource "aws_appautoscaling_policy" "down" {
  name               = "down"
  service_namespace  = "ecs"
  resource_id        = "service/shop/web"
  scalable_dimension = "ecs:service:DesiredCount"

  step_scaling_policy_configuration {
    adjustment_type = "ChangeInCapacity"
    cooldown        = 60

    step_adjustment {
      metric_interval_upper_bound = 0
      scaling_adjustment          = -1
    }
  }
}

resource "aws_lambda_function" "worker" {
  function_name = "worker"
  role          = "arn:aws:iam::123456789012:role/worker"
  filename      = "worker.zip"
  handler       = "worker.handle"
  runtime       = "python3.7"
}
