resource "aws_elasticache_replication_group" "jobs" {
  replication_group_id = "jobs"
  description          = "jobs"
  node_type            = "cache.t3.micro"
  num_cache_clusters   = 1
  engine               = "redis"
  engine_version       = "6.0"
}
