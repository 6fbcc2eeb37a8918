provider "aws" {
  region  = "eu-west-1"
  version = "~> 2.7"
}

variable "audit" {
  default = false
}

resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_deployment" "shop" {
  rest_api_id = "${aws_api_gateway_rest_api.shop.id}"
  stage_name  = "live" # what customers call

  variables {
    tier = "gold"
  }
}

resource "aws_ecs_cluster" "shop" {
  name               = "shop"
  capacity_providers = ["FARGATE", "FARGATE_SPOT"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE_SPOT"
    weight            = 1
  }
}

resource "aws_secretsmanager_secret" "database" {
  name                = "database"
  rotation_lambda_arn = "arn:aws:lambda:eu-west-1:123456789012:function:rotate"

  rotation_rules {
    automatically_after_days = 30
  }
}

resource "aws_redshift_cluster" "warehouse" {
  cluster_identifier = "warehouse"
  node_type          = "dc2.large"

  logging {
    enable      = "${var.audit}"
    bucket_name = "shop-audit"
  }

  snapshot_copy {
    destination_region = "eu-central-1"
  }
}

output "url" {
  value = "${aws_api_gateway_deployment.shop.invoke_url}/orders"
}
