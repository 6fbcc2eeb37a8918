# From aws 2 to aws 3: arguments. aws-3-values.hcl has the attributes and defaults that changed.

rename "provider" {
  id     = "provider-kinesis-analytics"
  in     = "endpoints"
  names  = { kinesis_analytics = "kinesisanalytics", r53 = "route53" }
  source = "Version 3 upgrade guide: Provider Custom Service Endpoint Updates"
}

rename "data.aws_availability_zones" {
  id     = "data-availability-zones-blacklisted-names"
  names  = { blacklisted_names = "exclude_names", blacklisted_zone_ids = "exclude_zone_ids" }
  source = "Version 3 upgrade guide: Data Source: aws_availability_zones"
}

report "data.aws_launch_template" "data.aws_ecr_repository" "data.aws_efs_file_system" "data.aws_directory_service_directory" {
  id      = "data-launch-template"
  message = "This data source now fails if nothing matches. It used to give empty values. Give it a count if what it looks for may be missing."
  source  = "Changelog 3.0.0"
}

convert "aws_acm_certificate" {
  id       = "acm-certificate-domain-name"
  argument = "domain_name"
  when     = endswith(old.domain_name, ".")
  value    = trimsuffix(it, ".")
  source   = "Changelog 3.0.0"
}

convert "aws_ses_domain_identity" "aws_ses_domain_identity_verification" {
  id       = "ses-domain-identity-domain"
  argument = "domain"
  when     = endswith(old.domain, ".")
  value    = trimsuffix(it, ".")
  source   = "Changelog 3.0.0"
}

report "aws_acm_certificate" {
  id       = "acm-certificate-private-key"
  argument = "private_key"
  message  = "The state now holds an imported certificate and its key instead of their hashes, so the first plan shows an update that changes nothing in AWS."
  source   = "Version 3 upgrade guide: Resource: aws_acm_certificate"
}

report "aws_sns_platform_application" {
  id      = "sns-platform-application"
  message = "The state now holds a platform application's credentials instead of their hashes, so the first plan shows an update that changes nothing in AWS."
  source  = "Version 3 upgrade guide: Resource: aws_sns_platform_application"
}

# A group may no longer have both zones and subnets, even if one list is empty. Subnets decide the zones.
convert "aws_autoscaling_group" {
  id       = "autoscaling-group-availability-zones"
  argument = "availability_zones"
  unless   = old.vpc_zone_identifier == null
  value    = length(top.vpc_zone_identifier) > 0 ? null : it
  source   = "Version 3 upgrade guide: Resource: aws_autoscaling_group"
}

unset "aws_autoscaling_group" {
  id       = "autoscaling-group-vpc-zone-identifier"
  argument = "vpc_zone_identifier"
  unless   = old.availability_zones == null
  unset_by = [[]]
  source   = "Version 3 upgrade guide: Resource: aws_autoscaling_group"
}

report "aws_autoscaling_attachment" {
  id      = "autoscaling-attachment"
  until   = 5
  unless  = tree_has("aws_autoscaling_group")
  message = "The group now detaches what its own arguments do not list. Give it `ignore_changes = [load_balancers, target_group_arns]`."
  source  = "Version 3 upgrade guide: Resource: aws_autoscaling_group"
}

ignore "aws_autoscaling_group" {
  id        = "autoscaling-group-with-attachments"
  until     = 5
  when      = tree_has("aws_autoscaling_attachment")
  arguments = ["load_balancers", "target_group_arns"]
  source    = "The sweep"
}

drop "aws_codedeploy_app" {
  id       = "codedeploy-app-unique-id"
  argument = "unique_id"
  source   = "schema"
}

report "aws_codepipeline" {
  id       = "codepipeline-provider"
  in       = "stage.action"
  argument = "provider"
  when     = old.provider == "GitHub" && old.configuration.OAuthToken == null
  message  = "The GITHUB_TOKEN environment variable is no longer read. Pass the token as OAuthToken in this action's configuration."
  source   = "Version 3 upgrade guide: Resource: aws_codepipeline"
}

reshape "aws_cognito_user_pool" {
  id   = "cognito-user-pool-unused-account-validity-days"
  take = ["admin_create_user_config.unused_account_validity_days"]
  write {
    password_policy {
      temporary_password_validity_days = old.admin_create_user_config.unused_account_validity_days
    }
  }
  source = "Version 3 upgrade guide: Resource: aws_cognito_user_pool"
}

rename "aws_dx_gateway_association_proposal" {
  id     = "dx-gateway-association-proposal-vpn-gateway-id"
  names  = { vpn_gateway_id = "associated_gateway_id" }
  source = "Version 3 upgrade guide: Resource: aws_dx_gateway_association_proposal"
}

# `iops` was ignored for the other types of volume, and is now an error.
drop "aws_ebs_volume" {
  id       = "ebs-volume-iops"
  argument = "iops"
  when     = !contains(["io1", "io2", "gp3"], old.type)
  source   = "Version 3 upgrade guide: Resource: aws_ebs_volume"
}

drop "aws_instance" "aws_spot_instance_request" {
  id       = "instance-iops"
  in       = "root_block_device"
  argument = "iops"
  when     = !contains(["io1", "io2", "gp3"], old.volume_type)
  source   = "Version 3 upgrade guide: Resource: aws_instance"
}

drop "aws_instance" "aws_spot_instance_request" {
  id       = "instance-ebs-block-device-iops"
  in       = "ebs_block_device"
  argument = "iops"
  when     = !contains(["io1", "io2", "gp3"], old.volume_type)
  source   = "Version 3 upgrade guide: Resource: aws_instance"
}

reshape "aws_emr_cluster" {
  id   = "emr-cluster-master-instance-type"
  take = ["master_instance_type"]
  write {
    master_instance_group {
      instance_type = old.master_instance_type
    }
  }
  source = "Version 3 upgrade guide: Resource: aws_emr_cluster"
}

report "aws_emr_cluster" {
  id        = "emr-cluster-core-instance-type"
  arguments = ["core_instance_type", "core_instance_count"]
  message   = "Write core_instance_group { instance_type = ..., instance_count = ... } with the type and the number of core nodes that the cluster has today. Another type replaces the cluster."
  source    = "Version 3 upgrade guide: Resource: aws_emr_cluster"
}

report "aws_emr_cluster" {
  id       = "emr-cluster-instance-group"
  argument = "instance_group"
  message  = "Write the MASTER group as master_instance_group and the CORE group as core_instance_group, without instance_role. Import each TASK group as an aws_emr_instance_group."
  source   = "Version 3 upgrade guide: Resource: aws_emr_cluster"
}

rename "aws_glue_job" {
  id     = "glue-job-allocated-capacity"
  names  = { allocated_capacity = "max_capacity" }
  source = "Version 3 upgrade guide: Resource: aws_glue_job"
}

rename "aws_iam_instance_profile" {
  id     = "iam-instance-profile-roles"
  names  = { roles = "role" }
  value  = one(it)
  read   = [it]
  source = "Version 3 upgrade guide: Resource: aws_iam_instance_profile"
}

reshape "aws_lb_listener_rule" "aws_alb_listener_rule" {
  id   = "lb-listener-rule-field"
  in   = "condition"
  when = old.field == "host-header"
  take = ["field", "values"]
  write {
    host_header {
      values = old.values
    }
  }
  source = "Version 3 upgrade guide: Resource: aws_lb_listener_rule"
}

reshape "aws_lb_listener_rule" "aws_alb_listener_rule" {
  id   = "lb-listener-rule-condition-field"
  in   = "condition"
  when = old.field == "path-pattern"
  take = ["field", "values"]
  write {
    path_pattern {
      values = old.values
    }
  }
  source = "Version 3 upgrade guide: Resource: aws_lb_listener_rule"
}

# A field that is not known until the plan.
reshape "aws_lb_listener_rule" "aws_alb_listener_rule" {
  id   = "lb-listener-rule-field-reshape"
  in   = "condition"
  take = ["field", "values"]
  write {
    dynamic "host_header" {
      for_each = old.field == "host-header" ? [old.values] : []
      content {
        values = host_header.value
      }
    }
    dynamic "path_pattern" {
      for_each = old.field == "path-pattern" ? [old.values] : []
      content {
        values = path_pattern.value
      }
    }
  }
  message = "In place of field and values, write host_header { values = ... } or path_pattern { values = ... }."
  source  = "Version 3 upgrade guide: Resource: aws_lb_listener_rule"
}

# aws 6 accepts `region` again.
drop "aws_s3_bucket" {
  id       = "s3-bucket-region"
  argument = "region"
  until    = 6
  source   = "Version 3 upgrade guide: Resource: aws_s3_bucket"
}

drop "aws_s3_bucket_metric" {
  id       = "s3-bucket-metric-filter"
  argument = "filter"
  when     = old.filter.prefix == null && old.filter.tags == null
  source   = "Version 3 upgrade guide: Resource: aws_s3_bucket_metric"
}

reshape "aws_ssm_maintenance_window_task" {
  id   = "ssm-maintenance-window-task-logging-info"
  when = old.task_type == "RUN_COMMAND"
  take = ["logging_info", "task_parameters"]
  write {
    task_invocation_parameters {
      run_command_parameters {
        output_s3_bucket     = old.logging_info.s3_bucket_name
        output_s3_key_prefix = old.logging_info.s3_bucket_prefix
        parameter            = old.task_parameters
      }
    }
  }
  message = "Move logging_info and task_parameters into the block of task_invocation_parameters that fits this task's type."
  source  = "Version 3 upgrade guide: Resource: aws_ssm_maintenance_window_task"
}

drop "aws_default_security_group" {
  id       = "default-security-group-timeouts"
  argument = "timeouts"
  source   = "schema"
}

report "aws_security_group_rule" {
  id       = "security-group-rule-self-changes"
  argument = "self"
  when     = old.self == true && old.cidr_blocks != null
  message  = "One rule can no longer have both self and cidr_blocks. Write a rule for each, run `terraform state rm` on this one, and import the two."
  source   = "Observed with aws 2.70 and 3.74"
}

# The state holds the tags of attached volumes here, and the plan would remove them from those volumes.
ignore "aws_instance" {
  id       = "instance-volume-tags"
  when     = old.volume_tags == null && tree_has("aws_volume_attachment")
  argument = "volume_tags"
  source   = "The sweep"
}

# A key that was turned off outside Terraform would be turned on again.
ignore "aws_iam_access_key" {
  id       = "access-key-status"
  when     = old.status == null
  argument = "status"
  source   = "The sweep"
}

# Triggers that were added outside Terraform were left as they were.
ignore "aws_cognito_user_pool" {
  id       = "user-pool-triggers"
  when     = old.lambda_config == null
  argument = "lambda_config"
  source   = "The sweep"
}

# AWS turned Multi-AZ on for groups with automatic failover, and the new default would turn it off.
ignore "aws_elasticache_replication_group" {
  id       = "replication-group-multi-az"
  when     = old.multi_az_enabled == null
  argument = "multi_az_enabled"
  unless   = old.automatic_failover_enabled == null || old.automatic_failover_enabled == false
  source   = "The sweep"
}

# A later change of it did nothing, and now replaces the cluster.
ignore "aws_elasticache_cluster" {
  id       = "cache-cluster-snapshot-arns"
  unless   = old.snapshot_arns == null
  argument = "snapshot_arns"
  source   = "The sweep"
}

report "aws_cognito_user_pool_client" {
  id       = "empty-cognito-user-pool-client-analytics-configuration"
  argument = "analytics_configuration"
  when     = is_empty(old.analytics_configuration)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
