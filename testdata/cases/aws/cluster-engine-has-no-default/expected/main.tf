provider "aws" {
  region = "eu-west-1"
}

# TODO(tflift): provider-upgrade: aws 5: engine is now required, and its old
#   default "aurora" (MySQL 5.6) is retired. A new cluster gets its successor,
#   "aurora-mysql", and ignore_changes keeps this one from being replaced. Check
#   that engine_version and the parameter groups suit that engine. [id:
#   rds-cluster-engine-changes]
resource "aws_rds_cluster" "reports" {
  cluster_identifier = "reports"
  engine             = "aurora-mysql"

  lifecycle {
    ignore_changes = [engine]
  }
}
