# From aws 4 to aws 5: RDS and ElastiCache.

rename "aws_db_instance" {
  id     = "db-instance-name-rename"
  names  = { name = "db_name" }
  source = "Version 5 upgrade guide: resource/aws_db_instance"
}

# `id` was the identifier, and is now AWS's own name for the instance, such as db-ABCD1234.
reference "aws_db_instance" {
  id        = "db-instance-id"
  attribute = "id"
  read      = new.identifier
  source    = "Version 5 upgrade guide: resource/aws_db_instance"
}

# The old default, "aurora", is refused too. Another engine would replace the cluster, so the state's is kept.
default "aws_rds_cluster" {
  id       = "rds-cluster-engine"
  argument = "engine"
  value    = "aurora-mysql"
  source   = "Version 5 upgrade guide: resource/aws_rds_cluster"
}

default "aws_rds_cluster_instance" {
  id       = "rds-cluster-instance-engine"
  argument = "engine"
  value    = try(attribute_of(old.cluster_identifier, "aws_rds_cluster.id", "engine"), "aurora-mysql")
  source   = "Version 5 upgrade guide: resource/aws_rds_cluster_instance"
}

ignore "aws_rds_cluster" "aws_rds_cluster_instance" {
  id       = "rds-cluster-engine-ignore"
  when     = old.engine == null
  argument = "engine"
  source   = "Version 5 upgrade guide: resource/aws_rds_cluster"
}

report "aws_rds_cluster" {
  id      = "rds-cluster-engine-changes"
  when    = old.engine == null
  message = "engine is now required, and its old default \"aurora\" (MySQL 5.6) is retired. A new cluster gets its successor, \"aurora-mysql\", and ignore_changes keeps this one from being replaced. Check that engine_version and the parameter groups suit that engine."
  source  = "Version 5 upgrade guide: resource/aws_rds_cluster"
}

# A later change of it did nothing, and now replaces the cluster.
ignore "aws_rds_cluster" "aws_docdb_cluster" "aws_neptune_cluster" {
  id       = "rds-cluster-snapshot-identifier-changes"
  unless   = old.snapshot_identifier == null
  argument = "snapshot_identifier"
  source   = "Version 5 upgrade guide: resource/aws_rds_cluster"
}

rename "aws_elasticache_replication_group" "data.aws_elasticache_replication_group" {
  id     = "elasticache-replication-group-replication-group-description"
  names  = { replication_group_description = "description", number_cache_clusters = "num_cache_clusters" }
  source = "Version 5 upgrade guide: resource/aws_elasticache_replication_group"
}

rename "aws_elasticache_replication_group" {
  id     = "elasticache-replication-group-availability-zones"
  names  = { availability_zones = "preferred_cache_cluster_azs" }
  source = "Version 5 upgrade guide: resource/aws_elasticache_replication_group"
}

reshape "aws_elasticache_replication_group" {
  id   = "elasticache-replication-group-num-node-groups"
  take = ["cluster_mode.num_node_groups", "cluster_mode.replicas_per_node_group"]
  write {
    num_node_groups         = old.cluster_mode.num_node_groups
    replicas_per_node_group = old.cluster_mode.replicas_per_node_group
  }
  message = "Write num_node_groups and replicas_per_node_group in the resource itself, in place of the cluster_mode block."
  source  = "Version 5 upgrade guide: resource/aws_elasticache_replication_group"
}
