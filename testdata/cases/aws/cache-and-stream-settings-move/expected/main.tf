provider "aws" {
  region = "eu-west-1"
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id = "sessions"
  description          = "Logged-in customers"
  node_type            = "cache.t2.micro"

  num_node_groups         = 2
  replicas_per_node_group = 1
}

resource "aws_kinesis_firehose_delivery_stream" "search" {
  name        = "search"
  destination = "elasticsearch"

  elasticsearch_configuration {
    domain_arn = "arn:aws:es:eu-west-1:123456789012:domain/search"
    role_arn   = "arn:aws:iam::123456789012:role/firehose"
    index_name = "clicks"

    s3_configuration {
      role_arn       = "arn:aws:iam::123456789012:role/firehose"
      bucket_arn     = "arn:aws:s3:::rejects"
      buffering_size = 10
    }
  }
}
