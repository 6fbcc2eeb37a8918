provider "aws" {
  region                  = "eu-west-1"
  version                 = ">= 1.40, < 3"
  shared_credentials_file = "credentials"
  s3_force_path_style     = true
  skip_get_ec2_platforms  = true

  endpoints {
    r53 = "http://localhost:4580"
  }
}

variable "match_on" {}

variable "token" {}

locals {
  role = "arn:aws:iam::123456789012:role/shop"
}

data "aws_iam_role" "shop" {
  role_name = "shop"
}

data "aws_ami" "linux" {
  most_recent = true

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
  ami                  = "${data.aws_ami.linux.id}"
  instance_type        = "c5.large"
  cpu_core_count       = 1
  cpu_threads_per_core = 2

  root_block_device {
    volume_type = "gp2"
    iops        = 100
  }
}

resource "aws_route_table" "private" {
  vpc_id = "vpc-12345678"

  route {
    cidr_block  = "0.0.0.0/0"
    instance_id = "${aws_instance.nat.id}"
  }
}

resource "aws_network_acl" "private" {
  vpc_id    = "vpc-12345678"
  subnet_id = "subnet-12345678"
}

resource "aws_lb_listener_rule" "either" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/web/1/2"

  action {
    type             = "forward"
    target_group_arn = "${aws_lb_target_group.tcp.arn}"
  }

  condition {
    field  = "${var.match_on}"
    values = ["shop"]
  }
}

resource "aws_lb_target_group" "tcp" {
  port     = 25
  protocol = "TCP"
  vpc_id   = "vpc-12345678"

  stickiness {
    type    = "lb_cookie"
    enabled = false
  }
}

resource "aws_api_gateway_method" "orders" {
  rest_api_id                = "a1"
  resource_id                = "r1"
  http_method                = "GET"
  authorization              = "NONE"
  request_parameters_in_json = "{\"method.request.querystring.page\": true}"
}

resource "aws_batch_job_queue" "nightly" {
  name                 = "nightly"
  state                = "ENABLED"
  priority             = 1
  compute_environments = ["${aws_batch_compute_environment.own.arn}"]
}

resource "aws_batch_compute_environment" "own" {
  compute_environment_name = "own"
  service_role             = "${local.role}"
  type                     = "UNMANAGED"
}

resource "aws_budgets_budget" "compute" {
  budget_type       = "COST"
  limit_amount      = "100"
  limit_unit        = "USD"
  time_period_start = "2019-01-01_00:00"
  time_unit         = "MONTHLY"

  cost_filters {
    Service = "Amazon Elastic Compute Cloud - Compute"
  }
}

resource "aws_cognito_user_pool" "staff" {
  name = "staff"

  admin_create_user_config {
    allow_admin_create_user_only = true
    unused_account_validity_days = 3
  }

  password_policy {
    minimum_length = 12
  }
}

resource "aws_codebuild_project" "site" {
  name         = "site"
  service_role = "${local.role}"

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

    auth {
      type = "OAUTH"
    }
  }
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id          = "sessions"
  replication_group_description = "Logged-in customers"
  availability_zones            = ["eu-west-1a", "eu-west-1b"]
  number_cache_clusters         = 2
  transit_encryption_enabled    = true
  auth_token                    = "${var.token}"
}

resource "aws_glue_job" "import" {
  name               = "import"
  role_arn           = "${local.role}"
  allocated_capacity = 2

  command {
    script_location = "s3://scripts/import.py"
  }
}

resource "aws_msk_cluster" "events" {
  cluster_name           = "events"
  kafka_version          = "2.1.0"
  number_of_broker_nodes = 2

  broker_node_group_info {
    instance_type   = "kafka.m5.large"
    ebs_volume_size = 100
    client_subnets  = ["subnet-12345678", "subnet-23456789"]
    security_groups = ["sg-12345678"]
  }
}

resource "aws_ssm_association" "patch" {
  name        = "AWS-RunPatchBaseline"
  instance_id = "${aws_instance.nat.id}"
}

resource "aws_ssm_maintenance_window_task" "date" {
  window_id        = "mw-12345678901234567"
  task_type        = "RUN_COMMAND"
  task_arn         = "AWS-RunShellScript"
  service_role_arn = "${local.role}"
  max_concurrency  = "1"
  max_errors       = "1"

  targets {
    key    = "InstanceIds"
    values = ["${aws_instance.nat.id}"]
  }

  logging_info {
    s3_bucket_name   = "logs"
    s3_bucket_prefix = "date"
    s3_region        = "eu-west-1"
  }

  task_parameters {
    name   = "commands"
    values = ["date"]
  }
}

resource "aws_vpc_peering_connection" "office" {
  vpc_id      = "vpc-12345678"
  peer_vpc_id = "vpc-23456789"

  requester {
    allow_remote_vpc_dns_resolution  = true
    allow_classic_link_to_remote_vpc = false
  }
}

output "facts" {
  value = "${data.aws_iam_role.shop.role_id} ${aws_instance.nat.network_interface_id} ${data.aws_lambda_invocation.settings.result_map["tier"]}"
}
