provider "aws" {
  region                   = "eu-west-1"
  shared_credentials_files = ["credentials"]
  s3_use_path_style        = true

  endpoints {
    route53 = "http://localhost:4580"
  }
}

variable "match_on" {}

variable "token" {}

locals {
  role = "arn:aws:iam::123456789012:role/shop"
}

data "aws_iam_role" "shop" {
  name = "shop"
}

data "aws_ami" "linux" {
  most_recent         = true
  allow_unsafe_filter = true

  filter {
    name   = "owner-alias"
    values = ["amazon"]
  }
}

data "aws_lambda_invocation" "settings" {
  function_name = "settings"
  input         = "{}"
}

resource "aws_instance" "nat" {
  ami           = data.aws_ami.linux.id
  instance_type = "c5.large"

  cpu_options {
    core_count       = 1
    threads_per_core = 2
  }

  root_block_device {
    volume_type = "gp2"
  }
}

resource "aws_route_table" "private" {
  vpc_id = "vpc-12345678"

  route {
    cidr_block           = "0.0.0.0/0"
    network_interface_id = aws_instance.nat.primary_network_interface_id
  }
}

resource "aws_network_acl" "private" {
  vpc_id     = "vpc-12345678"
  subnet_ids = ["subnet-12345678"]
}

resource "aws_lb_listener_rule" "either" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/web/1/2"

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }

  condition {
    dynamic "host_header" {
      for_each = var.match_on == "host-header" ? [["shop"]] : []

      content {
        values = host_header.value
      }
    }

    dynamic "path_pattern" {
      for_each = var.match_on == "path-pattern" ? [["shop"]] : []

      content {
        values = path_pattern.value
      }
    }
  }
}

resource "aws_lb_target_group" "tcp" {
  port     = 25
  protocol = "TCP"
  vpc_id   = "vpc-12345678"

  stickiness {
    type    = "source_ip"
    enabled = false
  }
}

resource "aws_api_gateway_method" "orders" {
  rest_api_id        = "a1"
  resource_id        = "r1"
  http_method        = "GET"
  authorization      = "NONE"
  request_parameters = jsondecode("{\"method.request.querystring.page\": true}")
}

resource "aws_batch_job_queue" "nightly" {
  name     = "nightly"
  state    = "ENABLED"
  priority = 1

  compute_environment_order {
    compute_environment = aws_batch_compute_environment.own.arn
    order               = 0
  }
}

resource "aws_batch_compute_environment" "own" {
  name         = "own"
  service_role = local.role
  type         = "UNMANAGED"
}

resource "aws_budgets_budget" "compute" {
  budget_type       = "COST"
  limit_amount      = "100"
  limit_unit        = "USD"
  time_period_start = "2019-01-01_00:00"
  time_unit         = "MONTHLY"

  cost_filter {
    name   = "Service"
    values = ["Amazon Elastic Compute Cloud - Compute"]
  }
}

resource "aws_cognito_user_pool" "staff" {
  name = "staff"

  admin_create_user_config {
    allow_admin_create_user_only = true
  }

  password_policy {
    minimum_length                   = 12
    temporary_password_validity_days = 3
  }

  lifecycle {
    ignore_changes = [lambda_config]
  }
}

resource "aws_codebuild_project" "site" {
  name         = "site"
  service_role = local.role

  artifacts {
    type = "NO_ARTIFACTS"
  }

  environment {
    compute_type = "BUILD_GENERAL1_SMALL"
    image        = "aws/codebuild/standard:2.0"
    type         = "LINUX_CONTAINER"
  }

  source {
    type     = "GITHUB"
    location = "https://example.com/shop/site.git"
  }
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id        = "sessions"
  description                 = "Logged-in customers"
  preferred_cache_cluster_azs = ["eu-west-1a", "eu-west-1b"]
  num_cache_clusters          = 2
  transit_encryption_enabled  = true
  auth_token                  = var.token
  auth_token_update_strategy  = "ROTATE"
}

resource "aws_glue_job" "import" {
  name         = "import"
  role_arn     = local.role
  max_capacity = 2

  command {
    script_location = "s3://scripts/import.py"
  }
}

resource "aws_msk_cluster" "events" {
  cluster_name           = "events"
  kafka_version          = "2.1.0"
  number_of_broker_nodes = 2

  broker_node_group_info {
    instance_type = "kafka.m5.large"

    storage_info {
      ebs_storage_info {
        volume_size = 100
      }
    }

    client_subnets  = ["subnet-12345678", "subnet-23456789"]
    security_groups = ["sg-12345678"]
  }
}

resource "aws_ssm_association" "patch" {
  name = "AWS-RunPatchBaseline"

  targets {
    key    = "InstanceIds"
    values = [aws_instance.nat.id]
  }
}

resource "aws_ssm_maintenance_window_task" "date" {
  window_id        = "mw-12345678901234567"
  task_type        = "RUN_COMMAND"
  task_arn         = "AWS-RunShellScript"
  service_role_arn = local.role
  max_concurrency  = "1"
  max_errors       = "1"

  targets {
    key    = "InstanceIds"
    values = [aws_instance.nat.id]
  }

  task_invocation_parameters {
    run_command_parameters {
      output_s3_bucket     = "logs"
      output_s3_key_prefix = "date"

      parameter {
        name   = "commands"
        values = ["date"]
      }
    }
  }
}

resource "aws_vpc_peering_connection" "office" {
  vpc_id      = "vpc-12345678"
  peer_vpc_id = "vpc-23456789"

  requester {
    allow_remote_vpc_dns_resolution = true
  }
}

output "facts" {
  value = "${data.aws_iam_role.shop.unique_id} ${aws_instance.nat.primary_network_interface_id} ${tomap(jsondecode(data.aws_lambda_invocation.settings.result))["tier"]}"
}
