# From aws 5 to aws 6: arguments that are true, false or empty no longer take 1 and 0, which 0.11 made of
# a bool in a variable or a map.

value "aws_launch_template" {
  arguments = ["ebs_optimized"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_launch_template" {
  in        = "block_device_mappings.ebs"
  arguments = ["delete_on_termination", "encrypted"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_launch_template" {
  in        = "network_interfaces"
  arguments = ["associate_carrier_ip_address", "associate_public_ip_address", "delete_on_termination"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_lb_target_group" "aws_alb_target_group" {
  arguments = ["preserve_client_ip"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_elasticache_cluster" {
  arguments = ["auto_minor_version_upgrade"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_elasticache_replication_group" {
  arguments = ["at_rest_encryption_enabled", "auto_minor_version_upgrade"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}

value "aws_mq_broker" {
  in        = "logs"
  arguments = ["audit"]
  map       = { "0" = "false", "1" = "true" }
  source    = "Version 6 upgrade guide: Nullable Boolean Validation Update"
}
