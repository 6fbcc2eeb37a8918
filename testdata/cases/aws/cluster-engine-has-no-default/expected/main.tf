provider "aws" {
  region = "eu-west-1"
}

# TODO(tflift): provider-upgrade: aws 5: engine is now required, and its old
#   default "aurora" (MySQL 5.6) is retired. Write the engine that the cluster
#   runs today, such as "aurora-mysql". Any other value replaces it.
resource "aws_rds_cluster" "reports" {
  cluster_identifier = "reports"
}
