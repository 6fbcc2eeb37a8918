# From aws 5 to aws 6.

drop "provider" {
  id        = "provider-opsworks"
  in        = "endpoints"
  arguments = ["opsworks", "sdb", "simpledb", "worklink"]
  source    = "Version 6 upgrade guide: Removed Provider Arguments"
}

report "aws_opsworks_application" "aws_opsworks_custom_layer" "aws_opsworks_ecs_cluster_layer" "aws_opsworks_ganglia_layer" "aws_opsworks_haproxy_layer" "aws_opsworks_instance" "aws_opsworks_java_app_layer" "aws_opsworks_memcached_layer" "aws_opsworks_mysql_layer" "aws_opsworks_nodejs_app_layer" "aws_opsworks_permission" "aws_opsworks_php_app_layer" "aws_opsworks_rails_app_layer" "aws_opsworks_rds_db_instance" "aws_opsworks_stack" "aws_opsworks_static_web_layer" "aws_opsworks_user_profile" {
  id      = "opsworks-application"
  message = "AWS has shut down OpsWorks Stacks. Delete this resource and run `terraform state rm` on it."
  source  = "Version 6 upgrade guide: OpsWorks Stacks Removal"
}

report "aws_simpledb_domain" "aws_worklink_fleet" "aws_worklink_website_certificate_authority_association" {
  id      = "simpledb-domain"
  message = "The provider no longer manages this service. Delete this resource and run `terraform state rm` on it, which leaves it in AWS."
  source  = "Version 6 upgrade guide: SimpleDB Support Removed, Worklink Support Removed"
}

report "data.aws_redshift_service_account" {
  id      = "data-redshift-service-account"
  message = "This data source is gone. In the bucket's policy, allow the service principal redshift.amazonaws.com in place of the account."
  source  = "Version 6 upgrade guide: Resource aws_redshift_service_account"
}

report "data.aws_identitystore_group" "data.aws_identitystore_user" {
  id       = "data-identitystore-group-filter"
  argument = "filter"
  message  = "In place of filter, write alternate_identifier { unique_attribute { ... } } with the same attribute_path and attribute_value."
  source   = "Version 6 upgrade guide: Data Source aws_identitystore_group"
}

default "data.aws_ami" {
  id       = "data-ami-allow-unsafe-filter"
  when     = old.most_recent == true && old.owners == null
  argument = "allow_unsafe_filter"
  value    = true
  source   = "Version 6 upgrade guide: Data Source aws_ami"
}

# `region` is now where the provider looks, which need not be where the bucket is.
reference "data.aws_s3_bucket" {
  id        = "data-s3-bucket-region"
  attribute = "region"
  read      = new.bucket_region
  source    = "Version 6 upgrade guide: Data Source aws_s3_bucket"
}

drop "aws_api_gateway_account" {
  id       = "api-gateway-account-reset-on-delete"
  argument = "reset_on_delete"
  source   = "Version 6 upgrade guide: Resource aws_api_gateway_account"
}

report "aws_api_gateway_account" {
  id      = "api-gateway-account-reset-on-delete-changes"
  when    = old.reset_on_delete != true
  message = "Destroying an aws_api_gateway_account now resets the account's settings. A `removed` block lets go of it without that."
  source  = "Version 6 upgrade guide: Resource aws_api_gateway_account"
}

# The deployment keeps its `variables`, since it would be replaced without them.
split "aws_api_gateway_deployment" {
  id       = "api-gateway-deployment-stage-name"
  take     = ["stage_name", "stage_description"]
  exists   = is_set(old.stage_name)
  new_type = "aws_api_gateway_stage"
  write {
    rest_api_id   = old.rest_api_id
    deployment_id = new.id
    stage_name    = old.stage_name
    description   = old.stage_description
    variables     = old.variables
  }
  attributes = ["stage_name", "invoke_url", "execution_arn"]
  import_id  = "${old.rest_api_id}/${old.stage_name}"
  message    = "A deployment no longer makes a stage. Remove stage_name and stage_description. Unless an aws_api_gateway_stage has that name already, write one with this deployment's id, and import it as REST_API_ID/STAGE_NAME."
  source     = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

report "aws_api_gateway_deployment" {
  id       = "api-gateway-deployment-stage-name-changes"
  argument = "stage_name"
  unless   = old.stage_name == ""
  message  = "AWS does not delete a deployment that a stage uses. Give one that is ever replaced lifecycle { create_before_destroy = true }."
  source   = "Documentation: aws_api_gateway_deployment"
}

report "aws_api_gateway_deployment" {
  id       = "api-gateway-deployment-canary-settings"
  argument = "canary_settings"
  message  = "A deployment no longer makes a stage. Move this block to the aws_api_gateway_stage, and give it this deployment's id as deployment_id."
  source   = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

report "aws_api_gateway_deployment" {
  id         = "api-gateway-deployment-invoke-url"
  attributes = ["invoke_url", "execution_arn"]
  unless     = is_set(top.stage_name)
  message    = "A deployment no longer has this. Read it from the aws_api_gateway_stage, where it ends in the stage's name and not in \"/\"."
  source     = "Version 6 upgrade guide: Resource aws_api_gateway_deployment"
}

rename "aws_batch_compute_environment" {
  id     = "batch-compute-environment-compute-environment-name"
  names  = { compute_environment_name = "name", compute_environment_name_prefix = "name_prefix" }
  source = "Version 6 upgrade guide: Resource aws_batch_compute_environment"
}

rename "data.aws_batch_compute_environment" {
  id     = "data-batch-compute-environment-compute-environment-name"
  names  = { compute_environment_name = "name" }
  source = "Version 6 upgrade guide: Data Source aws_batch_compute_environment"
}

reshape "aws_batch_job_queue" {
  id   = "batch-job-queue-compute-environments"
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
  ignored_as = { compute_environments = "compute_environment_order" }
  source     = "Version 6 upgrade guide: Resource aws_batch_job_queue"
}

reference "aws_cloudfront_key_value_store" {
  id        = "cloudfront-key-value-store-id"
  attribute = "id"
  read      = new.name
  source    = "Version 6 upgrade guide: Resource aws_cloudfront_key_value_store"
}

default "aws_cur_report_definition" {
  id       = "cur-report-definition-s3-prefix"
  argument = "s3_prefix"
  value    = ""
  source   = "Version 6 upgrade guide: Resource aws_cur_report_definition"
}

report "aws_dms_endpoint" {
  id       = "dms-endpoint-s3-settings"
  argument = "s3_settings"
  message  = "An S3 endpoint is now an aws_dms_s3_endpoint, with these settings as its own arguments. Write that, run `terraform state rm` on this one, and import it by its endpoint_id."
  source   = "Version 6 upgrade guide: Resource aws_dms_endpoint"
}

rename "aws_dx_gateway_association" {
  id     = "dx-gateway-association-vpn-gateway-id"
  names  = { vpn_gateway_id = "associated_gateway_id" }
  source = "Version 6 upgrade guide: Resource aws_dx_gateway_association"
}

report "aws_ecs_task_definition" {
  id       = "ecs-task-definition-inference-accelerator"
  argument = "inference_accelerator"
  message  = "AWS has shut down Elastic Inference. Remove this block, and the containers' resourceRequirements that name it, which makes a new revision."
  source   = "Version 6 upgrade guide: Resource aws_ecs_task_definition"
}

rename "aws_eip" {
  id     = "eip-vpc"
  names  = { vpc = "domain" }
  value  = it ? "vpc" : null
  read   = it == "vpc"
  source = "Version 6 upgrade guide: Resource aws_eip"
}

# A new add-on has nothing to preserve, and does not accept "PRESERVE".
reshape "aws_eks_addon" {
  id   = "eks-addon-resolve-conflicts"
  take = ["resolve_conflicts"]
  write {
    resolve_conflicts_on_create = old.resolve_conflicts == "PRESERVE" ? "NONE" : old.resolve_conflicts
    resolve_conflicts_on_update = old.resolve_conflicts
  }
  source = "Version 6 upgrade guide: Resource aws_eks_addon"
}

default "aws_elasticache_replication_group" {
  id       = "elasticache-replication-group-auth-token-update-strategy"
  argument = "auth_token_update_strategy"
  unless   = old.auth_token == null
  value    = old.auth_token == null ? null : "ROTATE"
  source   = "Version 6 upgrade guide: Resource aws_elasticache_replication_group"
}

reshape "aws_flow_log" {
  id   = "flow-log-log-group-name"
  take = ["log_group_name"]
  write {
    log_destination = attribute_of(old.log_group_name, "aws_cloudwatch_log_group.name", "arn")
  }
  source = "Version 6 upgrade guide: Resource aws_flow_log"
}

reshape "aws_flow_log" {
  id   = "flow-log-log-group-name-reshape"
  take = ["log_group_name"]
  write {
    log_destination = "arn:${data_source("aws_partition").partition}:logs:${data_source("aws_region").region}:${data_source("aws_caller_identity").account_id}:log-group:${old.log_group_name}"
  }
  message = "In place of log_group_name, set log_destination to the ARN of the same log group, without a closing :*."
  source  = "Version 6 upgrade guide: Resource aws_flow_log"
}

# AWS gives no log_destination for a flow log that was made with a group's name, and a new value would replace it.
ignore "aws_flow_log" {
  id       = "flow-log-log-destination"
  when     = old.log_group_name != null && old.log_destination == null
  argument = "log_destination"
  source   = "Source of 6.46.0: aws_flow_log"
}

report "aws_flow_log" {
  id       = "flow-log-log-group-name-changes"
  argument = "log_group_name"
  level    = "note"
  message  = "log_destination is in ignore_changes, as a flow log that was made with log_group_name would be replaced for it. To move to another group, apply with -replace."
  source   = "Source of 6.46.0: aws_flow_log"
}

reference "aws_flow_log" {
  id        = "flow-log-log-group-name-read"
  attribute = "log_group_name"
  when      = top.log_group_name != null
  read      = top.log_group_name
  message   = "log_group_name is gone. Read the name of the log group itself."
  source    = "Version 6 upgrade guide: Resource aws_flow_log"
}

rename "aws_guardduty_organization_configuration" {
  id     = "guardduty-organization-configuration-auto-enable"
  names  = { auto_enable = "auto_enable_organization_members" }
  value  = it ? "NEW" : "NONE"
  read   = it != "NONE"
  source = "Version 6 upgrade guide: Resource aws_guardduty_organization_configuration"
}

reshape "aws_instance" "aws_spot_instance_request" {
  id   = "instance-cpu-core-count"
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
  id        = "instance-user-data-read"
  attribute = "user_data"
  unless    = top.user_data == null
  read      = sha1(new.user_data)
  source    = "Version 6 upgrade guide: Resource aws_instance"
}

# AWS has shut down Elastic Graphics and Elastic Inference.
drop "aws_launch_template" {
  id        = "launch-template-elastic-gpu-specifications"
  arguments = ["elastic_gpu_specifications", "elastic_inference_accelerator"]
  source    = "Version 6 upgrade guide: Resource aws_launch_template"
}

drop "aws_sagemaker_notebook_instance" {
  id       = "sagemaker-notebook-instance-accelerator-types"
  argument = "accelerator_types"
  source   = "Version 6 upgrade guide: Resource aws_sagemaker_notebook_instance"
}

report "aws_opensearch_domain" "data.aws_opensearch_domain" {
  id        = "opensearch-domain-kibana-endpoint"
  attribute = "kibana_endpoint"
  message   = "kibana_endpoint is gone. Read dashboard_endpoint, which ends in /_dashboards instead of /_plugin/kibana/."
  source    = "Version 6 upgrade guide: Resource aws_opensearch_domain"
}

default "aws_redshift_cluster" {
  id       = "redshift-cluster-encrypted"
  argument = "encrypted"
  value    = false
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

default "aws_redshift_cluster" {
  id       = "redshift-cluster-publicly-accessible"
  argument = "publicly_accessible"
  value    = true
  source   = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

drop "aws_redshift_cluster" {
  id        = "redshift-cluster-cluster-public-key"
  arguments = ["cluster_public_key", "cluster_revision_number", "endpoint"]
  source    = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

split "aws_redshift_cluster" {
  id       = "redshift-cluster-logging"
  take     = ["logging"]
  exists   = old.logging.enable
  new_type = "aws_redshift_logging"
  write {
    cluster_identifier   = new.id
    bucket_name          = old.logging.bucket_name
    s3_key_prefix        = old.logging.s3_key_prefix
    log_destination_type = old.logging.log_destination_type
    log_exports          = old.logging.log_exports
  }
  import_id = new.id
  message   = "Remove this block. If it turns logging on, move its settings to a new aws_redshift_logging resource, and import that by the cluster's identifier."
  source    = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

split "aws_redshift_cluster" {
  id       = "redshift-cluster-snapshot-copy"
  take     = ["snapshot_copy"]
  new_type = "aws_redshift_snapshot_copy"
  write {
    cluster_identifier       = new.id
    destination_region       = old.snapshot_copy.destination_region
    retention_period         = old.snapshot_copy.retention_period
    snapshot_copy_grant_name = old.snapshot_copy.grant_name
  }
  import_id = new.id
  message   = "Move these settings to a new aws_redshift_snapshot_copy resource, and import that by the cluster's identifier."
  source    = "Version 6 upgrade guide: Resource aws_redshift_cluster"
}

# An object that exists keeps its key as `id`, so no plan shows this. One that is made again gets BUCKET/KEY.
reference "aws_s3_object" "aws_s3_bucket_object" {
  id        = "s3-object-id"
  attribute = "id"
  read      = new.key
  source    = "Observed with aws 5.100 and 6.46"
}

reference "aws_sagemaker_image_version" {
  id        = "sagemaker-image-version-id"
  attribute = "id"
  read      = new.image_name
  source    = "Version 6 upgrade guide: Resource aws_sagemaker_image_version"
}

# AWS no longer offers Spot blocks, and the last of them has ended.
drop "aws_spot_instance_request" {
  id       = "spot-instance-request-block-duration-minutes"
  argument = "block_duration_minutes"
  source   = "Version 6 upgrade guide: Resource aws_spot_instance_request"
}

reshape "aws_ssm_association" {
  id   = "ssm-association-instance-id"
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
  id       = "wafv2-web-acl-enable-machine-learning"
  in       = "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_bot_control_rule_set"
  argument = "enable_machine_learning"
  value    = true
  source   = "Version 6 upgrade guide: Resource aws_wafv2_web_acl"
}

# The default came within aws 5.
ignore "aws_s3_bucket_lifecycle_configuration" {
  id       = "minimum-object-size-of-5"
  when     = old.transition_default_minimum_object_size == null
  argument = "transition_default_minimum_object_size"
  source   = "Documentation: aws_s3_bucket_lifecycle_configuration"
}

report "aws_lb_listener" "aws_alb_listener" {
  id       = "listener-two-forms"
  in       = "default_action"
  argument = "target_group_arn"
  when     = old.forward != null && length(old.forward.target_group) != 1
  message  = "An action with a forward block of several groups may no longer have target_group_arn. Remove target_group_arn."
  source   = "Observed with aws 4.67 and 6.46"
}

report "aws_lb_listener_rule" "aws_alb_listener_rule" {
  id       = "listener-rule-two-forms"
  in       = "action"
  argument = "target_group_arn"
  when     = old.forward != null && length(old.forward.target_group) != 1
  message  = "An action with a forward block of several groups may no longer have target_group_arn. Remove target_group_arn."
  source   = "Observed with aws 4.67 and 6.46"
}
