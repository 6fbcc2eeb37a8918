# From aws 3 to aws 4. The settings inside an aws_s3_bucket are only deprecated, so they stay.

report "provider" {
  id       = "provider-profile"
  argument = "profile"
  message  = "A provider's `profile` now wins over credentials in the environment, so a run that has both may reach another account, and it is an error if that profile has none. Remove it if the environment should win."
  source   = "Version 4 upgrade guide: Changes to Authentication"
}

drop "provider" {
  id       = "provider-mobileanalytics"
  in       = "endpoints"
  argument = "mobileanalytics"
  source   = "schema"
}

reference "data.aws_cloudwatch_log_group" {
  id        = "data-cloudwatch-log-group-arn"
  attribute = "arn"
  read      = "${new.arn}:*"
  same_in   = ["aws_flow_log.log_destination", replace(it, ":*", ""), replace(it, "/:\\*$/", ""), trimsuffix(it, ":*")]
  source    = "Version 4 upgrade guide: Data Source: aws_cloudwatch_log_group"
}

# The change came after 4.23, and no later than 4.31.
report "data.aws_lambda_function" {
  id         = "data-lambda-function-version"
  since      = "4.31"
  attributes = ["version", "qualified_arn"]
  when       = top.qualifier == null
  message    = "Without a qualifier, version and qualified_arn now name the newest published version, if there is one. They used to name $LATEST: to keep that, write \"$LATEST\", or add \":$LATEST\" to arn."
  source     = "Observed with aws 4.23 and 4.31"
}

report "data.aws_vpcs" "data.aws_security_groups" "data.aws_route_tables" "data.aws_network_acls" "data.aws_instances" "data.aws_ebs_volumes" "data.aws_ip_ranges" {
  id      = "data-vpcs"
  message = "This data source now gives an empty list if nothing matches. It used to fail. Where the run should still stop, give it a postcondition on the length of its result."
  source  = "Version 4 upgrade guide: Plural Data Source Behavior"
}

# The certificate's own domain is now among them.
reference "aws_acm_certificate" {
  id        = "acm-certificate-subject-alternative-names"
  attribute = "subject_alternative_names"
  read      = setsubtract(new.subject_alternative_names, [new.domain_name])
  source    = "Observed with aws 3.74 and 4.67"
}

drop "aws_batch_compute_environment" {
  id       = "batch-compute-environment-compute-resources"
  argument = "compute_resources"
  when     = upper(old.type) == "UNMANAGED"
  source   = "Version 4 upgrade guide: Resource: aws_batch_compute_environment"
}

default "aws_cloudwatch_event_target" {
  id       = "cloudwatch-event-target-ecs-target-launch-type"
  in       = "ecs_target"
  argument = "launch_type"
  unless   = old.capacity_provider_strategy != null
  value    = "EC2"
  source   = "Version 4 upgrade guide: Resource: aws_cloudwatch_event_target"
}

rename "aws_db_snapshot" {
  id     = "db-snapshot-read"
  in     = "timeouts"
  names  = { read = "create" }
  source = "schema"
}

# What is not written was left as it was, and is now turned on.
ignore "aws_default_subnet" {
  id       = "default-subnet-public-addresses"
  when     = old.map_public_ip_on_launch == null
  argument = "map_public_ip_on_launch"
  source   = "Version 4 upgrade guide: Full Resource Lifecycle of Default Resources"
}

ignore "aws_default_vpc" {
  id       = "default-vpc-dns-hostnames"
  when     = old.enable_dns_hostnames == null
  argument = "enable_dns_hostnames"
  source   = "Version 4 upgrade guide: Full Resource Lifecycle of Default Resources"
}

report "aws_elasticache_cluster" {
  id      = "elasticache-cluster-engine-changes"
  when    = old.engine == null && old.replication_group_id == null
  message = "Set engine, or replication_group_id for a member of a group."
  source  = "Version 4 upgrade guide: Resource: aws_elasticache_cluster"
}

rename "aws_elasticache_global_replication_group" {
  id     = "elasticache-global-replication-group-actual-engine-version"
  names  = { actual_engine_version = "engine_version_actual" }
  source = "Version 4 upgrade guide: Resource: aws_elasticache_global_replication_group"
}

rename "aws_fsx_ontap_storage_virtual_machine" {
  id     = "fsx-ontap-storage-virtual-machine-organizational-unit-distinguidshed-name"
  in     = "active_directory_configuration.self_managed_active_directory_configuration"
  names  = { organizational_unit_distinguidshed_name = "organizational_unit_distinguished_name" }
  source = "Version 4 upgrade guide: Resource: aws_fsx_ontap_storage_virtual_machine"
}

respell "aws_lb_target_group" "aws_alb_target_group" {
  id       = "lb-target-group-type"
  in       = "stickiness"
  argument = "type"
  when     = contains(["TCP", "UDP", "TCP_UDP"], top.protocol)
  map      = { lb_cookie = "source_ip" }
  source   = "Version 4 upgrade guide: Resource: aws_lb_target_group"
}

drop "aws_secretsmanager_secret_rotation" {
  id       = "secretsmanager-secret-rotation-tags"
  argument = "tags"
  source   = "schema"
}

rename "aws_spot_instance_request" {
  id     = "spot-instance-request-instance-interruption-behaviour"
  names  = { instance_interruption_behaviour = "instance_interruption_behavior" }
  source = "schema"
}

# A replica takes these from its source. They were ignored, and are now refused.
convert "aws_db_instance" {
  id        = "db-instance-name"
  arguments = ["name", "username"]
  unless    = old.replicate_source_db == null
  value     = top.replicate_source_db == null || top.replicate_source_db == "" ? it : null
  source    = "Observed with aws 3.74 and 4.67"
}

# The default was "private". A bucket that exists keeps that in its state, and a new one has null.
reference "aws_s3_bucket" {
  id        = "s3-bucket-acl-read"
  attribute = "acl"
  unless    = top.acl != null
  read      = coalesce(new.acl, "private")
  source    = "A bucket's state with aws 2 and with aws 6, on a mock"
}

report "aws_s3_bucket" {
  id      = "s3-bucket-policy"
  when    = old.policy != null || old.cors_rule != null || old.lifecycle_rule != null || old.logging != null || old.replication_configuration != null || old.website != null || old.grant != null
  level   = "note"
  message = "Taking a setting such as policy, website or the last lifecycle_rule out of a bucket no longer removes it in AWS, and the plan does not say so. To remove one, import it as its own resource, such as an aws_s3_bucket_policy, and destroy that."
  source  = "Version 4 upgrade guide: Changes to S3 Bucket Drift Detection"
}

# From Redis 6 on, a version with a patch number is refused.
respell "aws_elasticache_cluster" "aws_elasticache_replication_group" {
  id       = "redis-patch-version"
  argument = "engine_version"
  map      = { "6.0.5" = "6.0", "6.2.5" = "6.2", "6.2.6" = "6.2", "7.0.4" = "7.0", "7.0.5" = "7.0", "7.0.7" = "7.0" }
  source   = "Observed with aws 2.70 and 6.46"
}

report "aws_secretsmanager_secret" {
  id       = "empty-secretsmanager-secret-rotation-rules"
  argument = "rotation_rules"
  when     = is_empty(old.rotation_rules)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
