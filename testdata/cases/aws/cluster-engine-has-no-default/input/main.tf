provider "aws" {
  region  = "eu-west-1"
  version = "~> 2.7"
}

resource "aws_rds_cluster" "reports" {
  cluster_identifier = "reports"
}
