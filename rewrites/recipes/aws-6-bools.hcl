# From aws 5 to aws 6: arguments that are true, false or empty no longer take 1 and 0, which 0.11 made of
# a bool in a variable or a map.

respell "aws_launch_template" {
  id        = "launch-template-ebs-optimized"
  arguments = ["ebs_optimized"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_launch_template" {
  id        = "launch-template-ebs-delete-on-termination"
  in        = "block_device_mappings.ebs"
  arguments = ["delete_on_termination", "encrypted"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_launch_template" {
  id        = "launch-template-associate-carrier-ip-address"
  in        = "network_interfaces"
  arguments = ["associate_carrier_ip_address", "associate_public_ip_address", "delete_on_termination"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_lb_target_group" "aws_alb_target_group" {
  id        = "lb-target-group-preserve-client-ip"
  arguments = ["preserve_client_ip"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_elasticache_cluster" {
  id        = "elasticache-cluster-auto-minor-version-upgrade"
  arguments = ["auto_minor_version_upgrade"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_elasticache_replication_group" {
  id        = "elasticache-replication-group-at-rest-encryption-enabled"
  arguments = ["at_rest_encryption_enabled", "auto_minor_version_upgrade"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

respell "aws_mq_broker" {
  id        = "mq-broker-audit"
  in        = "logs"
  arguments = ["audit"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}
