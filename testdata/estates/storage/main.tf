provider "aws" {
  region  = "us-east-1"
  version = "~> 2.7"
}

variable "replicate_from" {
  default = ""
}

variable "snapshot" {
  default = ""
}

resource "aws_vpc" "data" {
  cidr_block = "10.4.0.0/16"
}

resource "aws_subnet" "data" {
  count             = 2
  vpc_id            = "${aws_vpc.data.id}"
  cidr_block        = "10.4.${count.index}.0/24"
  availability_zone = "${element(list("us-east-1a", "us-east-1b"), count.index)}"
}

resource "aws_kms_key" "data" {
  description = "orders"
}

resource "aws_kms_alias" "data" {
  name          = "alias/orders"
  target_key_id = "${aws_kms_key.data.key_id}"
}

resource "aws_db_subnet_group" "orders" {
  name       = "orders"
  subnet_ids = ["${aws_subnet.data.*.id}"]
}

resource "aws_db_parameter_group" "orders" {
  name   = "orders"
  family = "postgres11"
}

resource "aws_db_instance" "orders" {
  identifier           = "orders"
  name                 = "shop"
  engine               = "postgres"
  instance_class       = "db.t2.micro"
  allocated_storage    = 20
  username             = "shop"
  password             = "only-on-the-mock"
  db_subnet_group_name = "${aws_db_subnet_group.orders.name}"
  parameter_group_name = "${aws_db_parameter_group.orders.id}"
  replicate_source_db  = "${var.replicate_from}"
  snapshot_identifier  = "${var.snapshot}"
  skip_final_snapshot  = true
}

resource "aws_rds_cluster" "reports" {
  cluster_identifier  = "reports"
  engine              = "aurora-mysql"
  master_username     = "shop"
  master_password     = "only-on-the-mock"
  skip_final_snapshot = true
  engine_mode         = "serverless"

  scaling_configuration {
    max_capacity = 8
  }
}

resource "aws_sns_topic" "alerts" {
  name = "alerts"
}

resource "aws_cloudwatch_metric_alarm" "orders" {
  alarm_name          = "${aws_db_instance.orders.id}-cpu"
  namespace           = "AWS/RDS"
  metric_name         = "CPUUtilization"
  statistic           = "Average"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 80
  period              = 300
  evaluation_periods  = 2
  alarm_actions       = ["${aws_sns_topic.alerts.arn}"]

  dimensions {
    DBInstanceIdentifier = "${aws_db_instance.orders.id}"
  }
}

resource "aws_elasticache_subnet_group" "sessions" {
  name       = "sessions"
  subnet_ids = ["${aws_subnet.data.*.id}"]
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id          = "sessions"
  replication_group_description = "Logged-in customers"
  engine_version                = "5.0.6"
  node_type                     = "cache.t2.micro"
  number_cache_clusters         = 1
  subnet_group_name             = "${aws_elasticache_subnet_group.sessions.name}"
}

resource "aws_redshift_cluster" "warehouse" {
  cluster_identifier           = "warehouse"
  node_type                    = "dc2.large"
  master_username              = "shop"
  master_password              = "Only0nTheMock"
  preferred_maintenance_window = "mon:03:00-mon:03:30"
  skip_final_snapshot          = true
}

resource "aws_dynamodb_table" "carts" {
  name           = "carts"
  hash_key       = "id"
  read_capacity  = 1
  write_capacity = 1

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_efs_file_system" "uploads" {
  creation_token = "uploads"
}

resource "aws_efs_mount_target" "uploads" {
  file_system_id = "${aws_efs_file_system.uploads.id}"
  subnet_id      = "${aws_subnet.data.0.id}"
  ip_address     = ""
}

resource "aws_s3_bucket" "assets" {
  bucket = "shop-assets"
  region = "us-east-1"
  acl    = "private"

  versioning {
    enabled = true
  }

  website {
    index_document = "index.html"
  }

  lifecycle_rule {
    id      = "old"
    enabled = true
    prefix  = "old/"

    expiration {
      days = 30
    }
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket  = "${aws_s3_bucket.assets.id}"
  key     = "index.html"
  content = "${aws_db_instance.orders.id} is in ${aws_s3_bucket.assets.region}"
}

resource "aws_cloudtrail" "audit" {
  name           = "shop-audit"
  s3_bucket_name = "${aws_s3_bucket.assets.id}"
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["${aws_s3_bucket.assets.arn}/*"]

    principals {
      type        = "AWS"
      identifiers = ["*"]
    }
  }
}

resource "aws_s3_bucket_policy" "assets" {
  bucket = "${aws_s3_bucket.assets.id}"
  policy = "${data.aws_iam_policy_document.read.json}"
}

resource "aws_ssm_parameter" "database" {
  name  = "/shop/database"
  type  = "String"
  value = "postgres://${aws_db_instance.orders.endpoint}/${aws_db_instance.orders.name}"
}

resource "aws_secretsmanager_secret" "database" {
  name = "database"
}

resource "aws_secretsmanager_secret_version" "database" {
  secret_id     = "${aws_secretsmanager_secret.database.id}"
  secret_string = "${aws_db_instance.orders.username}@${aws_db_instance.orders.id}"
}

output "summary" {
  value = <<EOF
key ${aws_kms_key.data.arn} ${aws_kms_alias.data.arn}
database ${aws_db_instance.orders.id} ${aws_db_instance.orders.arn} ${aws_db_instance.orders.address} ${aws_db_instance.orders.port}
cluster ${aws_rds_cluster.reports.id} ${aws_rds_cluster.reports.endpoint}
cache ${aws_elasticache_replication_group.sessions.id} ${aws_elasticache_replication_group.sessions.replication_group_description}
warehouse ${aws_redshift_cluster.warehouse.id} ${aws_redshift_cluster.warehouse.endpoint}
table ${aws_dynamodb_table.carts.id} ${aws_dynamodb_table.carts.arn}
files ${aws_efs_file_system.uploads.dns_name} ${aws_efs_mount_target.uploads.ip_address}
bucket ${aws_s3_bucket.assets.bucket_domain_name} ${aws_s3_bucket.assets.bucket_regional_domain_name} ${aws_s3_bucket.assets.website_endpoint}
object ${aws_s3_bucket_object.index.id} ${aws_s3_bucket_object.index.etag}
trail ${aws_cloudtrail.audit.id} ${aws_cloudtrail.audit.arn}
secrets ${aws_ssm_parameter.database.arn} ${aws_secretsmanager_secret.database.arn}
EOF
}
