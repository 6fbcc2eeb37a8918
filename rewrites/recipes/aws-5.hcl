# From aws 4 to aws 5. Databases, Firehose and EC2-Classic have files of their own.

rename "provider" {
  id     = "provider-s3-force-path-style"
  names  = { s3_force_path_style = "s3_use_path_style" }
  source = "Version 5 upgrade guide: Provider Arguments"
}

rename "provider" {
  id     = "provider-shared-credentials-file"
  names  = { shared_credentials_file = "shared_credentials_files" }
  value  = [it]
  source = "Version 5 upgrade guide: Provider Arguments"
}

rename "provider" {
  id     = "provider-duration-seconds"
  in     = "assume_role"
  names  = { duration_seconds = "duration" }
  value  = "${it}s"
  source = "Version 5 upgrade guide: Provider Arguments"
}

rename "data.aws_iam_policy_document" {
  id     = "data-iam-policy-document-source-json"
  names  = { source_json = "source_policy_documents" }
  value  = [it]
  source = "Version 5 upgrade guide: data-source/aws_iam_policy_document"
}

rename "data.aws_iam_policy_document" {
  id     = "data-iam-policy-document-override-json"
  names  = { override_json = "override_policy_documents" }
  value  = [it]
  source = "Version 5 upgrade guide: data-source/aws_iam_policy_document"
}

# The provider compares these arguments as policies, and not as text.
report "data.aws_iam_policy_document" {
  id        = "data-iam-policy-document-json"
  attribute = "json"
  same_in = [
    "aws_iam_policy.policy",
    "aws_iam_role.assume_role_policy",
    "aws_iam_role.inline_policy.policy",
    "aws_iam_role_policy.policy",
    "aws_iam_user_policy.policy",
    "aws_iam_group_policy.policy",
    "aws_s3_bucket.policy",
    "aws_s3_bucket_policy.policy",
    "aws_kms_key.policy",
    "aws_sns_topic.policy",
    "aws_sns_topic_policy.policy",
    "aws_sqs_queue.policy",
    "aws_sqs_queue_policy.policy",
    "aws_ecr_repository_policy.policy",
    "aws_vpc_endpoint.policy",
    "aws_api_gateway_rest_api.policy",
    "aws_secretsmanager_secret.policy",
    "aws_elasticsearch_domain.access_policies",
    "aws_elasticsearch_domain_policy.access_policies",
    "aws_cloudwatch_log_resource_policy.policy_document",
    "data.aws_iam_policy_document.source_json",
    "data.aws_iam_policy_document.override_json",
    "data.aws_iam_policy_document.source_policy_documents",
    "data.aws_iam_policy_document.override_policy_documents",
  ]
  message = "A statement without a sid no longer has \"Sid\": \"\" in this JSON. No policy changes, but text made from it does, such as a file or a hash."
  source  = "Version 5 upgrade guide: data-source/aws_iam_policy_document"
}

replace_type "data.aws_subnet_ids" {
  id       = "data-subnet-ids-to-subnets"
  new_type = "aws_subnets"
  source   = "Version 5 upgrade guide: data-source/aws_subnet_ids"
}

reshape "data.aws_subnet_ids" {
  id   = "data-subnet-ids-vpc-id"
  take = ["vpc_id"]
  write {
    filter {
      name   = "vpc-id"
      values = [old.vpc_id]
    }
  }
  source = "Version 4 upgrade guide: Data Source: aws_subnet_ids"
}

# The old set was sorted, and the new list is in the order of the API.
reference "data.aws_subnet_ids" {
  id        = "data-subnet-ids-ids"
  attribute = "ids"
  read      = toset(new.ids)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "schema"
}

reference "data.aws_subnet_ids" {
  id         = "data-subnet-ids-id"
  attributes = ["id", "vpc_id"]
  read       = top.vpc_id
  message    = "This gave the VPC's id, which aws_subnets does not have. Write the value of its vpc-id filter."
  source     = "schema"
}

report "aws_acmpca_certificate_authority" {
  id        = "acmpca-certificate-authority-status"
  attribute = "status"
  message   = "status is gone. `enabled` says whether the authority is turned on."
  source    = "Version 5 upgrade guide: resource/aws_acmpca_certificate_authority"
}

# It was a number, and -1 without compression. It is now a string, and "" without.
reference "aws_api_gateway_rest_api" "data.aws_api_gateway_rest_api" {
  id        = "api-gateway-rest-api-minimum-compression-size"
  attribute = "minimum_compression_size"
  read      = tonumber(coalesce(new.minimum_compression_size, "-1"))
  source    = "Version 5 upgrade guide: aws_api_gateway_rest_api; its state with aws 2 and with aws 6, on a mock"
}

rename "aws_autoscaling_attachment" {
  id     = "autoscaling-attachment-alb-target-group-arn"
  names  = { alb_target_group_arn = "lb_target_group_arn" }
  source = "Version 5 upgrade guide: resource/aws_autoscaling_attachment"
}

report "aws_autoscaling_attachment" {
  id       = "autoscaling-attachment-alb-target-group-arn-changes"
  argument = "alb_target_group_arn"
  message  = "The provider does not carry alb_target_group_arn over in the state, so the first plan creates this attachment again. Apply it: the target group is attached already, and stays so."
  source   = "Observed with aws 2.70 and 6.46"
}

reshape "aws_autoscaling_group" {
  id   = "autoscaling-group-tags"
  take = ["tags"]
  write {
    dynamic "tag" {
      for_each = old.tags
      content {
        key                 = tag.value.key
        value               = tag.value.value
        propagate_at_launch = tag.value.propagate_at_launch
      }
    }
  }
  ignored_as = { tags = "tag" }
  source     = "Version 5 upgrade guide: resource/aws_autoscaling_group"
}

reshape "aws_budgets_budget" {
  id   = "budgets-budget-cost-filters"
  take = ["cost_filters"]
  write {
    dynamic "cost_filter" {
      for_each = old.cost_filters
      content {
        name   = cost_filter.key
        values = [cost_filter.value]
      }
    }
  }
  ignored_as = { cost_filters = "cost_filter" }
  source     = "Version 5 upgrade guide: resource/aws_budgets_budget"
}

# `id` was the trail's name, and is now its ARN.
reference "aws_cloudtrail" {
  id        = "cloudtrail-id"
  since     = "5.25"
  attribute = "id"
  read      = new.name
  source    = "Observed with aws 5.24 and 5.25"
}

default "aws_cloudwatch_event_target" {
  id       = "cloudwatch-event-target-propagate-tags"
  in       = "ecs_target"
  when     = old_major == 4
  argument = "propagate_tags"
  value    = "TASK_DEFINITION"
  source   = "Version 5 upgrade guide: resource/aws_cloudwatch_event_target"
}

report "aws_cloudwatch_event_target" {
  id      = "cloudwatch-event-target-propagate-tags-of-3"
  in      = "ecs_target"
  when    = old.propagate_tags == null && old_major != 2 && old_major != 4
  message = "In later releases of aws 3 and in aws 4, propagate_tags defaulted to \"TASK_DEFINITION\". Write that value if the plan would remove it."
  source  = "Version 5 upgrade guide: resource/aws_cloudwatch_event_target"
}

# aws 5 took `auth` away, and later brought it back with other types and a required resource.
drop "aws_codebuild_project" {
  id       = "codebuild-project-auth"
  in       = "source"
  argument = "auth"
  when     = old.auth.type == "OAUTH"
  source   = "Version 5 upgrade guide: resource/aws_codebuild_project"
}

drop "aws_codebuild_project" {
  id       = "codebuild-project-secondary-sources-auth"
  in       = "secondary_sources"
  argument = "auth"
  when     = old.auth.type == "OAUTH"
  source   = "Version 5 upgrade guide: resource/aws_codebuild_project"
}

rename "aws_connect_hours_of_operation" "data.aws_connect_hours_of_operation" {
  id     = "connect-hours-of-operation-hours-of-operation-arn"
  names  = { hours_of_operation_arn = "arn" }
  source = "Version 5 upgrade guide: resource/aws_connect_hours_of_operation"
}

drop "aws_dms_endpoint" {
  id       = "dms-endpoint-ignore-headers-row"
  in       = "s3_settings"
  argument = "ignore_headers_row"
  source   = "Version 5 upgrade guide: resource/aws_dms_endpoint"
}

report "aws_ec2_client_vpn_endpoint" "aws_ec2_client_vpn_network_association" {
  id        = "ec2-client-vpn-endpoint-status"
  attribute = "status"
  message   = "status is gone, and nothing takes its place. To wait for this resource, use depends_on."
  source    = "Version 5 upgrade guide: resource/aws_ec2_client_vpn_endpoint"
}

report "aws_ec2_client_vpn_network_association" {
  id       = "ec2-client-vpn-network-association-security-groups"
  argument = "security_groups"
  message  = "Move these groups to security_group_ids of the aws_ec2_client_vpn_endpoint, and set its vpc_id."
  source   = "Version 5 upgrade guide: resource/aws_ec2_client_vpn_network_association"
}

split "aws_ecs_cluster" {
  id       = "ecs-cluster-capacity-providers"
  take     = ["capacity_providers", "default_capacity_provider_strategy"]
  new_type = "aws_ecs_cluster_capacity_providers"
  write {
    cluster_name                       = new.name
    capacity_providers                 = old.capacity_providers
    default_capacity_provider_strategy = old.default_capacity_provider_strategy
  }
  import_id = new.name
  message   = "Move capacity_providers and default_capacity_provider_strategy to an aws_ecs_cluster_capacity_providers resource, and import that by the cluster's name."
  source    = "Version 5 upgrade guide: resource/aws_ecs_cluster"
}

# The new text has no fraction of a second, so the old one cannot be made from it.
report "aws_eks_cluster" "data.aws_eks_cluster" {
  id        = "eks-cluster-created-at"
  since     = "5.67"
  attribute = "created_at"
  message   = "created_at was like \"2019-05-01 12:00:00.5 +0000 UTC\" and is now like \"2019-05-01T12:00:00Z\". Check what reads it; formatdate(\"YYYY-MM-DD hh:mm:ss +0000 'UTC'\", ...) gives the old form without the fraction."
  source    = "Changelog of 5.67.0: aws_eks_cluster"
}

# Where the code gave no hash, the attribute was that of the deployed code. For a new function it is now empty.
reference "aws_lambda_function" "aws_lambda_layer_version" {
  id        = "lambda-function-source-code-hash"
  since     = "5.51"
  attribute = "source_code_hash"
  unless    = top.source_code_hash != null
  read      = new.code_sha256
  source    = "Observed with aws 5.50 and 5.51"
}

default "aws_launch_template" {
  id       = "launch-template-http-protocol-ipv6"
  in       = "metadata_options"
  when     = old_major == 4
  argument = "http_protocol_ipv6"
  value    = "disabled"
  source   = "Version 5 upgrade guide: resource/aws_launch_template"
}

default "aws_launch_template" {
  id       = "launch-template-instance-metadata-tags"
  in       = "metadata_options"
  when     = old_major == 4
  argument = "instance_metadata_tags"
  value    = "disabled"
  source   = "Version 5 upgrade guide: resource/aws_launch_template"
}

drop "aws_lb_listener" "aws_alb_listener" {
  id       = "lb-listener-read"
  in       = "timeouts"
  argument = "read"
  source   = "schema"
}

reference "aws_lightsail_instance" {
  id        = "lightsail-instance-ipv6-address"
  attribute = "ipv6_address"
  read      = try(new.ipv6_addresses[0], "")
  source    = "Version 5 upgrade guide: resource/aws_lightsail_instance"
}

report "aws_macie_member_account_association" "aws_macie_s3_bucket_association" {
  id      = "macie-member-account-association"
  message = "AWS has shut down Macie Classic. Delete this resource and run `terraform state rm` on it. The aws_macie2 types manage today's Macie."
  source  = "Version 5 upgrade guide: Macie Classic Retirement"
}

reshape "aws_msk_cluster" {
  id   = "msk-cluster-ebs-volume-size"
  in   = "broker_node_group_info"
  take = ["ebs_volume_size"]
  write {
    storage_info {
      ebs_storage_info {
        volume_size = old.ebs_volume_size
      }
    }
  }
  source = "Version 5 upgrade guide: resource/aws_msk_cluster"
}

# AWS routes to an instance only if it has one network interface.
reshape "aws_route" {
  id   = "route-instance-id"
  take = ["instance_id"]
  write {
    network_interface_id = attribute_of(old.instance_id, "aws_instance.id", "primary_network_interface_id")
  }
  ignored_as = { instance_id = "network_interface_id" }
  message    = "A route no longer takes an instance. Set network_interface_id to that instance's primary_network_interface_id."
  source     = "Version 5 upgrade guide: resource/aws_route"
}

drop "aws_route_table" {
  id       = "route-table-instance-id"
  in       = "route"
  argument = "instance_id"
  when     = old.instance_id == ""
  source   = "Version 5 upgrade guide: resource/aws_route_table"
}

reshape "aws_route_table" {
  id   = "route-table-route-instance-id"
  in   = "route"
  take = ["instance_id"]
  write {
    network_interface_id = attribute_of(old.instance_id, "aws_instance.id", "primary_network_interface_id")
  }
  message = "A route no longer takes an instance. Set network_interface_id to that instance's primary_network_interface_id."
  source  = "Version 5 upgrade guide: resource/aws_route_table"
}

# In us-east-1 alone the name had no region. The new name would move a CloudFront origin.
reference "aws_s3_bucket" "data.aws_s3_bucket" {
  id        = "s3-bucket-bucket-regional-domain-name"
  attribute = "bucket_regional_domain_name"
  unless    = provider.region != "us-east-1"
  read      = replace(new.bucket_regional_domain_name, ".s3.us-east-1.", ".s3.")
  source    = "Observed with aws 2.70 and 6.46"
}

split "aws_secretsmanager_secret" {
  id       = "secretsmanager-secret-rotation-lambda-arn"
  take     = ["rotation_lambda_arn", "rotation_rules"]
  exists   = is_set(old.rotation_lambda_arn)
  new_type = "aws_secretsmanager_secret_rotation"
  write {
    secret_id           = new.id
    rotation_lambda_arn = old.rotation_lambda_arn
    rotation_rules      = old.rotation_rules
  }
  import_id = new.arn
  message   = "Move rotation_lambda_arn and rotation_rules to an aws_secretsmanager_secret_rotation resource, and import that by the secret's ARN."
  source    = "Version 5 upgrade guide: resource/aws_secretsmanager_secret"
}

report "aws_secretsmanager_secret" "data.aws_secretsmanager_secret" {
  id         = "secretsmanager-secret-rotation-enabled"
  attributes = ["rotation_enabled", "rotation_lambda_arn", "rotation_rules"]
  message    = "Read this from the aws_secretsmanager_secret_rotation resource or data source."
  source     = "Version 5 upgrade guide: data-source/aws_secretsmanager_secret"
}

# An excluded rule was counted, and did not block.
rename "aws_wafv2_web_acl" {
  id     = "wafv2-web-acl-excluded-rule"
  in     = ["rule.statement.managed_rule_group_statement", "rule.statement.rule_group_reference_statement"]
  names  = { excluded_rule = "rule_action_override" }
  source = "Version 5 upgrade guide: resource/aws_wafv2_web_acl"
}

reshape "aws_wafv2_web_acl" {
  id = "wafv2-web-acl-name"
  in = [
    "rule.statement.managed_rule_group_statement.excluded_rule",
    "rule.statement.rule_group_reference_statement.excluded_rule",
  ]
  take = ["name"]
  write {
    name = old.name
    action_to_use {
      count {}
    }
  }
  source = "Version 5 upgrade guide: resource/aws_wafv2_web_acl"
}

# Rules from before September 2024 move objects of any size. The new default leaves out those under 128 KB.
ignore "aws_s3_bucket_lifecycle_configuration" {
  id       = "minimum-object-size"
  when     = old.transition_default_minimum_object_size == null
  argument = "transition_default_minimum_object_size"
  source   = "Documentation: aws_s3_bucket_lifecycle_configuration"
}

report "aws_rds_cluster" {
  id       = "empty-rds-cluster-restore-to-point-in-time"
  argument = "restore_to_point_in_time"
  when     = is_empty(old.restore_to_point_in_time)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
