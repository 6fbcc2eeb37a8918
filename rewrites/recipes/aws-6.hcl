# From aws 5 to aws 6.

drop "provider" {
  in        = "endpoints"
  arguments = ["opsworks", "sdb", "simpledb", "worklink"]
  source    = "Version 6 upgrade guide: Removed Provider Arguments"
}

report "aws_opsworks_application" "aws_opsworks_custom_layer" "aws_opsworks_ecs_cluster_layer" "aws_opsworks_ganglia_layer" "aws_opsworks_haproxy_layer" "aws_opsworks_instance" "aws_opsworks_java_app_layer" "aws_opsworks_memcached_layer" "aws_opsworks_mysql_layer" "aws_opsworks_nodejs_app_layer" "aws_opsworks_permission" "aws_opsworks_php_app_layer" "aws_opsworks_rails_app_layer" "aws_opsworks_rds_db_instance" "aws_opsworks_stack" "aws_opsworks_static_web_layer" "aws_opsworks_user_profile" {
  message = "AWS has shut down OpsWorks Stacks. Delete this resource and run `terraform state rm` on it."
  source  = "Version 6 upgrade guide: OpsWorks Stacks Removal"
}

report "aws_simpledb_domain" "aws_worklink_fleet" "aws_worklink_website_certificate_authority_association" {
  message = "The provider no longer manages this service. Delete this resource and run `terraform state rm` on it, which leaves it in AWS."
  source  = "Version 6 upgrade guide: SimpleDB Support Removed, Worklink Support Removed"
}

report "data.aws_redshift_service_account" {
  message = "This data source is gone. In the bucket's policy, allow the service principal redshift.amazonaws.com in place of the account."
  source  = "Version 6 upgrade guide: Resource aws_redshift_service_account"
}

report "data.aws_identitystore_group" "data.aws_identitystore_user" {
  argument = "filter"
  message  = "In place of filter, write alternate_identifier { unique_attribute { ... } } with the same attribute_path and attribute_value."
  source   = "Version 6 upgrade guide: Data Source aws_identitystore_group"
}

# `region` is now where the provider looks, which need not be where the bucket is.
reference "data.aws_s3_bucket" {
  attribute = "region"
  read      = new.bucket_region
  source    = "Version 6 upgrade guide: Data Source aws_s3_bucket"
}

drop "aws_api_gateway_account" {
  argument = "reset_on_delete"
  source   = "Version 6 upgrade guide: Resource aws_api_gateway_account"
}

report "aws_api_gateway_account" {
  when    = old.reset_on_delete != true
  level   = "note"
  message = "Destroying an aws_api_gateway_account now resets the account's settings. A `removed` block lets go of it without that."
  source  = "Version 6 upgrade guide: Resource aws_api_gateway_account"
}

# special/aws_deployment_stage.rs writes the stage where it can.
drop "aws_api_gateway_deployment" {
  arguments = ["stage_name", "stage_description"]
  when      = old.stage_name == "" || old.stage_name == null
  source    = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

report "aws_api_gateway_deployment" {
  arguments = ["stage_name", "stage_description", "canary_settings"]
  when      = old.stage_name != "" && old.stage_name != null
  message   = "A deployment no longer makes a stage. Move this to an aws_api_gateway_stage with the same rest_api_id and this deployment's id, and import that as REST_API_ID/STAGE_NAME."
  source    = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

report "aws_api_gateway_deployment" {
  attributes = ["invoke_url", "execution_arn"]
  message    = "A deployment no longer makes a stage. Read this attribute from the aws_api_gateway_stage."
  source     = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

rename "aws_batch_compute_environment" {
  names  = { compute_environment_name = "name", compute_environment_name_prefix = "name_prefix" }
  source = "Version 6 upgrade guide: Resource aws_batch_compute_environment"
}

rename "data.aws_batch_compute_environment" {
  from   = "compute_environment_name"
  to     = "name"
  source = "Version 6 upgrade guide: Data Source aws_batch_compute_environment"
}

reshape "aws_batch_job_queue" {
  take = ["compute_environments"]
  write {
    dynamic "compute_environment_order" {
      for_each = old.compute_environments
      content {
        compute_environment = compute_environment_order.value
        order               = compute_environment_order.key
      }
    }
  }
  ignore = { compute_environments = "compute_environment_order" }
  source = "Version 6 upgrade guide: Resource aws_batch_job_queue"
}

reference "aws_cloudfront_key_value_store" {
  attribute = "id"
  read      = new.name
  source    = "Version 6 upgrade guide: Resource aws_cloudfront_key_value_store"
}

default "aws_cur_report_definition" {
  argument = "s3_prefix"
  value    = ""
  source   = "Version 6 upgrade guide: Resource aws_cur_report_definition"
}

report "aws_dms_endpoint" {
  argument = "s3_settings"
  message  = "An S3 endpoint is now an aws_dms_s3_endpoint, with these settings as its own arguments. Write that, run `terraform state rm` on this one, and import it by its endpoint_id."
  source   = "Version 6 upgrade guide: Resource aws_dms_endpoint"
}

rename "aws_dx_gateway_association" {
  from   = "vpn_gateway_id"
  to     = "associated_gateway_id"
  source = "Version 6 upgrade guide: Resource aws_dx_gateway_association"
}

report "aws_ecs_task_definition" {
  argument = "inference_accelerator"
  message  = "AWS has shut down Elastic Inference. Remove this block, and the containers' resourceRequirements that name it, which makes a new revision."
  source   = "Version 6 upgrade guide: Resource aws_ecs_task_definition"
}

rename "aws_eip" {
  from   = "vpc"
  to     = "domain"
  value  = old ? "vpc" : null
  read   = new == "vpc"
  source = "Version 6 upgrade guide: Resource aws_eip"
}

# A new add-on has nothing to preserve, and does not accept "PRESERVE".
reshape "aws_eks_addon" {
  take = ["resolve_conflicts"]
  write {
    resolve_conflicts_on_create = old.resolve_conflicts == "PRESERVE" ? "NONE" : old.resolve_conflicts
    resolve_conflicts_on_update = old.resolve_conflicts
  }
  source = "Version 6 upgrade guide: Resource aws_eks_addon"
}

default "aws_elasticache_replication_group" {
  argument = "auth_token_update_strategy"
  unless   = old.auth_token == null
  value    = old.auth_token == null ? null : "ROTATE"
  source   = "Version 6 upgrade guide: Resource aws_elasticache_replication_group"
}

report "aws_flow_log" {
  argument = "log_group_name"
  message  = "In place of log_group_name, set log_destination to the ARN of the same log group, without a closing :*."
  source   = "Version 6 upgrade guide: Resource aws_flow_log"
}

# The name is the seventh part of a log group's ARN, and a bucket's ARN has only six.
reference "aws_flow_log" {
  attribute = "log_group_name"
  read      = try(split(":", new.log_destination)[6], "")
  source    = "Version 6 upgrade guide: Resource aws_flow_log"
}

rename "aws_guardduty_organization_configuration" {
  from   = "auto_enable"
  to     = "auto_enable_organization_members"
  value  = old ? "NEW" : "NONE"
  read   = new != "NONE"
  source = "Version 6 upgrade guide: Resource aws_guardduty_organization_configuration"
}

reshape "aws_instance" "aws_spot_instance_request" {
  take = ["cpu_core_count", "cpu_threads_per_core"]
  write {
    cpu_options {
      core_count       = old.cpu_core_count
      threads_per_core = old.cpu_threads_per_core
    }
  }
  source = "Version 6 upgrade guide: Resource aws_instance"
}

# The attribute was a hash of the script, and is now the script.
reference "aws_instance" {
  attribute = "user_data"
  unless    = top.user_data == null
  read      = sha1(new.user_data)
  source    = "Version 6 upgrade guide: Resource aws_instance"
}

report "aws_instance" {
  argument = "user_data"
  level    = "note"
  message  = "The state and plans now show an instance's user_data as it is, instead of a hash. Take any secret out of it."
  source   = "Version 6 upgrade guide: Resource aws_instance"
}

# AWS has shut down Elastic Graphics and Elastic Inference.
drop "aws_launch_template" {
  arguments = ["elastic_gpu_specifications", "elastic_inference_accelerator"]
  source    = "Version 6 upgrade guide: Resource aws_launch_template"
}

drop "aws_sagemaker_notebook_instance" {
  argument = "accelerator_types"
  source   = "Version 6 upgrade guide: Resource aws_sagemaker_notebook_instance"
}

report "aws_opensearch_domain" "data.aws_opensearch_domain" {
  attribute = "kibana_endpoint"
  message   = "kibana_endpoint is gone. Read dashboard_endpoint, which ends in /_dashboards instead of /_plugin/kibana/."
  source    = "Version 6 upgrade guide: Resource aws_opensearch_domain"
}

default "aws_redshift_cluster" {
  argument = "encrypted"
  value    = false
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

default "aws_redshift_cluster" {
  argument = "publicly_accessible"
  value    = true
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

drop "aws_redshift_cluster" {
  arguments = ["cluster_public_key", "cluster_revision_number", "endpoint"]
  source    = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

report "aws_redshift_cluster" {
  argument = "logging"
  message  = "Remove this block. If it turns logging on, move its settings to a new aws_redshift_logging resource, and import that by the cluster's identifier."
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

report "aws_redshift_cluster" {
  argument = "snapshot_copy"
  message  = "Move these settings to a new aws_redshift_snapshot_copy resource, and import that by the cluster's identifier."
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

reference "aws_sagemaker_image_version" {
  attribute = "id"
  read      = new.image_name
  source    = "Version 6 upgrade guide: Resource aws_sagemaker_image_version"
}

report "aws_spot_instance_request" {
  argument = "block_duration_minutes"
  message  = "AWS no longer offers Spot blocks. Remove block_duration_minutes, and use an aws_instance if it must not be interrupted."
  source   = "Version 6 upgrade guide: Resource aws_spot_instance_request"
}

reshape "aws_ssm_association" {
  take = ["instance_id"]
  write {
    targets {
      key    = "InstanceIds"
      values = [old.instance_id]
    }
  }
  source = "Version 6 upgrade guide: Resource aws_ssm_association"
}

default "aws_wafv2_web_acl" {
  in       = "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_bot_control_rule_set"
  argument = "enable_machine_learning"
  value    = true
  source   = "Version 6 upgrade guide: Resource aws_wafv2_web_acl"
}
