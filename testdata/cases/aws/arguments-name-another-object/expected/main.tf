provider "aws" {
  region = "eu-west-1"
}

variable "shared_group" {
  default = "/shared/flows"
}

resource "aws_instance" "nat" {
  count         = 2
  ami           = "ami-12345678"
  instance_type = "t2.micro"
}

resource "aws_route" "out" {
  count                  = 2
  route_table_id         = "rtb-1234567${count.index}"
  destination_cidr_block = "0.0.0.0/0"
  network_interface_id   = element(aws_instance.nat.*.primary_network_interface_id, count.index)
}

resource "aws_route_table" "office" {
  vpc_id = "vpc-12345678"

  route {
    cidr_block           = "10.9.0.0/16"
    network_interface_id = aws_instance.nat.0.primary_network_interface_id
  }
}

resource "aws_cloudwatch_log_group" "flows" {
  name = "/shop/flows"
}

resource "aws_flow_log" "own" {
  vpc_id          = "vpc-12345678"
  traffic_type    = "ALL"
  log_destination = aws_cloudwatch_log_group.flows.arn

  lifecycle {
    ignore_changes = [log_destination]
  }
}

resource "aws_flow_log" "shared" {
  vpc_id          = "vpc-12345678"
  traffic_type    = "REJECT"
  log_destination = "arn:${data.aws_partition.current.partition}:logs:${data.aws_region.current.region}:${data.aws_caller_identity.current.account_id}:log-group:${var.shared_group}"

  lifecycle {
    ignore_changes = [log_destination]
  }
}

data "aws_caller_identity" "current" {}

data "aws_partition" "current" {}

data "aws_region" "current" {}

resource "aws_kinesis_firehose_delivery_stream" "clicks" {
  name        = "clicks"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn       = "arn:aws:iam::123456789012:role/firehose"
    bucket_arn     = "arn:aws:s3:::clicks"
    buffering_size = 10
  }
}

resource "aws_wafv2_web_acl" "shop" {
  name  = "shop"
  scope = "REGIONAL"

  default_action {
    allow {}
  }

  rule {
    name     = "common"
    priority = 1

    override_action {
      none {}
    }

    statement {
      managed_rule_group_statement {
        name        = "AWSManagedRulesCommonRuleSet"
        vendor_name = "AWS"

        rule_action_override {
          name = "SizeRestrictions_BODY"

          action_to_use {
            count {}
          }
        }
      }
    }

    visibility_config {
      cloudwatch_metrics_enabled = false
      metric_name                = "common"
      sampled_requests_enabled   = false
    }
  }

  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "shop"
    sampled_requests_enabled   = false
  }
}

output "group" {
  value = var.shared_group
}
