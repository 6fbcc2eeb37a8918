provider "aws" {
  region = "eu-west-1"
}

variable "audit" {
  default = false
}

resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

# TODO(tflift): provider-upgrade: aws 6: `stage_name` has become the resource
#   aws_api_gateway_stage.shop below. The `import` block adopts what exists.
#   Remove that block once it has, or if nothing is deployed yet [id:
#   import-aws_api_gateway_stage] -- at `variables`: aws 6: AWS does not delete
#   a deployment that a stage uses. Give one that is ever replaced lifecycle {
#   create_before_destroy = true }. [id:
#   api-gateway-deployment-stage-name-changes]
resource "aws_api_gateway_deployment" "shop" {
  rest_api_id = aws_api_gateway_rest_api.shop.id

  variables = {
    tier = "gold"
  }
}

resource "aws_api_gateway_stage" "shop" {
  rest_api_id   = aws_api_gateway_rest_api.shop.id
  deployment_id = aws_api_gateway_deployment.shop.id
  stage_name    = "live" # what customers call
  variables = {
    tier = "gold"
  }
}

import {
  to = aws_api_gateway_stage.shop
  id = "${aws_api_gateway_rest_api.shop.id}/live"
}

# TODO(tflift): provider-upgrade: aws 5: `capacity_providers` has become the
#   resource aws_ecs_cluster_capacity_providers.shop below. The `import` block
#   adopts what exists. Remove that block once it has, or if nothing is deployed
#   yet [id: import-aws_ecs_cluster_capacity_providers]
resource "aws_ecs_cluster" "shop" {
  name = "shop"
}

resource "aws_ecs_cluster_capacity_providers" "shop" {
  cluster_name       = aws_ecs_cluster.shop.name
  capacity_providers = ["FARGATE", "FARGATE_SPOT"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE_SPOT"
    weight            = 1
  }
}

import {
  to = aws_ecs_cluster_capacity_providers.shop
  id = aws_ecs_cluster.shop.name
}

# TODO(tflift): provider-upgrade: aws 5: `rotation_lambda_arn` has become the
#   resource aws_secretsmanager_secret_rotation.database below. The `import`
#   block adopts what exists. Remove that block once it has, or if nothing is
#   deployed yet [id: import-aws_secretsmanager_secret_rotation]
resource "aws_secretsmanager_secret" "database" {
  name = "database"
}

resource "aws_secretsmanager_secret_rotation" "database" {
  secret_id           = aws_secretsmanager_secret.database.id
  rotation_lambda_arn = "arn:aws:lambda:eu-west-1:123456789012:function:rotate"

  rotation_rules {
    automatically_after_days = 30
  }
}

import {
  to = aws_secretsmanager_secret_rotation.database
  id = aws_secretsmanager_secret.database.arn
}

# TODO(tflift): provider-upgrade: aws 6: `logging` has become the resource
#   aws_redshift_logging.warehouse below. The plan creates it. Where it exists
#   already, import it first by the value of `aws_redshift_cluster.warehouse.id`
#   [id: import-aws_redshift_logging] -- aws 6: `snapshot_copy` has become the
#   resource aws_redshift_snapshot_copy.warehouse below. The `import` block
#   adopts what exists. Remove that block once it has, or if nothing is deployed
#   yet [id: import-aws_redshift_snapshot_copy]
resource "aws_redshift_cluster" "warehouse" {
  cluster_identifier  = "warehouse"
  node_type           = "dc2.large"
  encrypted           = false
  publicly_accessible = true
}

resource "aws_redshift_logging" "warehouse" {
  count = var.audit ? 1 : 0

  cluster_identifier = aws_redshift_cluster.warehouse.id
  bucket_name        = "shop-audit"
}

resource "aws_redshift_snapshot_copy" "warehouse" {
  cluster_identifier = aws_redshift_cluster.warehouse.id
  destination_region = "eu-central-1"
}

import {
  to = aws_redshift_snapshot_copy.warehouse
  id = aws_redshift_cluster.warehouse.id
}

output "url" {
  value = "${aws_api_gateway_stage.shop.invoke_url}/orders"
}
