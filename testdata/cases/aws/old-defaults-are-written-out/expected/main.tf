provider "aws" {
  region = "eu-west-1"
}

resource "aws_redshift_cluster" "warehouse" {
  cluster_identifier  = "warehouse"
  node_type           = "dc2.large"
  encrypted           = false
  publicly_accessible = true
}

resource "aws_rds_cluster" "reports" {
  engine      = "aurora-mysql"
  engine_mode = "serverless"

  scaling_configuration {
    max_capacity = 8
    min_capacity = 2
  }
}
