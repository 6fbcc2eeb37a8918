provider "aws" {
  region  = "eu-west-1"
  version = "~> 2.7"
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
  instance_id            = "${element(aws_instance.nat.*.id, count.index)}"
}

resource "aws_route_table" "office" {
  vpc_id = "vpc-12345678"

  route {
    cidr_block  = "10.9.0.0/16"
    instance_id = "${aws_instance.nat.0.id}"
  }
}

resource "aws_cloudwatch_log_group" "flows" {
  name = "/shop/flows"
}

resource "aws_flow_log" "own" {
  vpc_id         = "vpc-12345678"
  traffic_type   = "ALL"
  log_group_name = "${aws_cloudwatch_log_group.flows.name}"
}

resource "aws_flow_log" "shared" {
  vpc_id         = "vpc-12345678"
  traffic_type   = "REJECT"
  log_group_name = "${var.shared_group}"
}

resource "aws_kinesis_firehose_delivery_stream" "clicks" {
  name        = "clicks"
  destination = "s3"

  s3_configuration {
    role_arn    = "arn:aws:iam::123456789012:role/firehose"
    bucket_arn  = "arn:aws:s3:::clicks"
    buffer_size = 10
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

        excluded_rule {
          name = "SizeRestrictions_BODY"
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
  value = "${aws_flow_log.shared.log_group_name}"
}
