# From aws 1 to aws 2.

rename "data.aws_iam_role" {
  id     = "data-iam-role-role-name"
  names  = { role_name = "name", role_id = "unique_id", assume_role_policy_document = "assume_role_policy" }
  source = "Version 2 upgrade guide: Data Source: aws_iam_role"
}

report "data.aws_kms_secret" {
  id      = "data-kms-secret"
  message = "aws_kms_secret no longer decrypts anything. Change the type to aws_kms_secrets, and read each secret as data.aws_kms_secrets.LABEL.plaintext[\"NAME\"]."
  source  = "Version 2 upgrade guide: Data Source: aws_kms_secret"
}

# `arn` ended in the qualifier, which was $LATEST unless one was given.
reference "data.aws_lambda_function" {
  id        = "data-lambda-function-arn"
  attribute = "arn"
  when      = top.qualifier == null
  read      = "${new.arn}:$LATEST"
  same_in   = [replace(it, ":$LATEST", "")]
  source    = "Version 2 upgrade guide: Data Source: aws_lambda_function"
}

reference "data.aws_lambda_function" {
  id        = "data-lambda-function-arn-read"
  attribute = "arn"
  unless    = top.qualifier == null
  read      = new.qualified_arn
  source    = "Version 2 upgrade guide: Data Source: aws_lambda_function"
}

drop "data.aws_region" {
  id       = "data-region-current"
  argument = "current"
  source   = "Version 2 upgrade guide: Data Source: aws_region"
}

report "aws_api_gateway_api_key" {
  id       = "api-gateway-api-key-stage-key"
  argument = "stage_key"
  message  = "A key reaches a stage only through a usage plan. Remove stage_key, list the stage in an aws_api_gateway_usage_plan, and add an aws_api_gateway_usage_plan_key."
  source   = "Version 2 upgrade guide: Resource: aws_api_gateway_api_key"
}

rename "aws_api_gateway_integration" "aws_api_gateway_method" {
  id     = "api-gateway-integration-request-parameters-in-json"
  names  = { request_parameters_in_json = "request_parameters" }
  value  = jsondecode(it)
  source = "Version 2 upgrade guide: Resource: aws_api_gateway_integration, aws_api_gateway_method"
}

rename "aws_api_gateway_integration_response" "aws_api_gateway_method_response" {
  id     = "api-gateway-integration-response-response-parameters-in-json"
  names  = { response_parameters_in_json = "response_parameters" }
  value  = jsondecode(it)
  source = "Version 2 upgrade guide: Resource: aws_api_gateway_integration_response, aws_api_gateway_method_response"
}

reshape "aws_appautoscaling_policy" {
  id   = "appautoscaling-policy-adjustment-type"
  take = ["adjustment_type", "cooldown", "metric_aggregation_type", "min_adjustment_magnitude", "step_adjustment"]
  write {
    step_scaling_policy_configuration {
      adjustment_type          = old.adjustment_type
      cooldown                 = old.cooldown
      metric_aggregation_type  = old.metric_aggregation_type
      min_adjustment_magnitude = old.min_adjustment_magnitude
      step_adjustment          = old.step_adjustment
    }
  }
  source = "Version 2 upgrade guide: Resource: aws_appautoscaling_policy"
}

rename "aws_autoscaling_policy" {
  id     = "autoscaling-policy-min-adjustment-step"
  names  = { min_adjustment_step = "min_adjustment_magnitude" }
  source = "Version 2 upgrade guide: Resource: aws_autoscaling_policy"
}

rename "aws_batch_compute_environment" {
  id     = "batch-compute-environment-ecc-cluster-arn"
  names  = { ecc_cluster_arn = "ecs_cluster_arn" }
  source = "Version 2 upgrade guide: Resource: aws_batch_compute_environment"
}

rename "aws_cloudfront_distribution" {
  id     = "cloudfront-distribution-cache-behavior"
  names  = { cache_behavior = "ordered_cache_behavior" }
  source = "Version 2 upgrade guide: Resource: aws_cloudfront_distribution"
}

report "aws_cloudfront_distribution" {
  id       = "cloudfront-distribution-cache-behavior-changes"
  argument = "cache_behavior"
  when     = length(old.cache_behavior) > 1
  message  = "The order of these blocks now sets their precedence, and it did not before. Put them in the order that the distribution has today."
  source   = "Version 2 upgrade guide: Resource: aws_cloudfront_distribution"
}

report "aws_dx_lag" {
  id       = "dx-lag-number-of-connections"
  argument = "number_of_connections"
  message  = "A LAG no longer makes connections. Remove number_of_connections, and import each connection as an aws_dx_connection with an aws_dx_connection_association."
  source   = "Version 2 upgrade guide: Resource: aws_dx_lag"
}

rename "aws_ecs_service" {
  id     = "ecs-service-placement-strategy"
  names  = { placement_strategy = "ordered_placement_strategy" }
  source = "Version 2 upgrade guide: Resource: aws_ecs_service"
}

report "aws_ecs_service" {
  id       = "ecs-service-placement-strategy-changes"
  argument = "placement_strategy"
  when     = length(old.placement_strategy) > 1
  message  = "The order of these blocks now counts, and it did not before. Put them in the order that `aws ecs describe-services` shows."
  source   = "Version 2 upgrade guide: Resource: aws_ecs_service"
}

# The guide says to write creation_token, but a token that differs from the file system's replaces it.
# Left out, the token stays what it is.
drop "aws_efs_file_system" {
  id       = "efs-file-system-reference-name"
  argument = "reference_name"
  source   = "Version 2 upgrade guide: Resource: aws_efs_file_system"
}

rename "aws_elasticache_cluster" {
  id     = "elasticache-cluster-availability-zones"
  names  = { availability_zones = "preferred_availability_zones" }
  source = "Version 2 upgrade guide: Resource: aws_elasticache_cluster"
}

rename "aws_instance" "aws_spot_instance_request" {
  id     = "instance-network-interface-id"
  names  = { network_interface_id = "primary_network_interface_id" }
  source = "Version 2 upgrade guide: Resource: aws_instance"
}

# 0 meant "no limit", and now stops the function from running.
unset "aws_lambda_function" {
  id       = "lambda-function-reserved-concurrent-executions"
  argument = "reserved_concurrent_executions"
  unset_by = [0, "0"]
  source   = "Version 2 upgrade guide: Resource: aws_lambda_function"
}

reference "aws_lambda_layer_version" {
  id        = "lambda-layer-version-arn"
  attribute = "arn"
  read      = new.layer_arn
  source    = "Version 2 upgrade guide: Resource: aws_lambda_layer_version"
}

reference "aws_lambda_layer_version" {
  id        = "lambda-layer-version-layer-arn"
  attribute = "layer_arn"
  read      = new.arn
  source    = "Version 2 upgrade guide: Resource: aws_lambda_layer_version"
}

rename "aws_network_acl" {
  id     = "network-acl-subnet-id"
  names  = { subnet_id = "subnet_ids" }
  value  = [it]
  read   = one(it)
  source = "Version 2 upgrade guide: Resource: aws_network_acl"
}

reshape "aws_redshift_cluster" {
  id   = "redshift-cluster-enable-logging"
  take = ["enable_logging", "bucket_name", "s3_key_prefix"]
  write {
    logging {
      enable        = old.enable_logging
      bucket_name   = old.bucket_name
      s3_key_prefix = old.s3_key_prefix
    }
  }
  source = "Version 2 upgrade guide: Resource: aws_redshift_cluster"
}

reshape "aws_route53_zone" {
  id   = "route53-zone-vpc-id"
  take = ["vpc_id", "vpc_region"]
  write {
    vpc {
      vpc_id     = old.vpc_id
      vpc_region = old.vpc_region
    }
  }
  source = "Version 2 upgrade guide: Resource: aws_route53_zone"
}

default "aws_route53_record" {
  id       = "route53-record-allow-overwrite"
  argument = "allow_overwrite"
  value    = true
  source   = "Version 2 upgrade guide: Resource: aws_route53_record"
}

report "aws_route53_zone_association" {
  id      = "route53-zone-association"
  unless  = tree_has("aws_route53_zone")
  message = "A zone's vpc blocks list all of its VPCs. Give a zone that has an aws_route53_zone_association `ignore_changes = [vpc]`, or the plan removes the association."
  source  = "Documentation: aws_route53_zone"
}

# A zone's vpc blocks list all of its VPCs, so the plan would remove those of an association.
ignore "aws_route53_zone" {
  id       = "route53-zone-with-associations"
  when     = tree_has("aws_route53_zone_association")
  unless   = old.vpc == null && old.vpc_id == null
  argument = "vpc"
  source   = "Documentation: aws_route53_zone"
}

rename "aws_wafregional_byte_match_set" {
  id     = "wafregional-byte-match-set-byte-match-tuple"
  names  = { byte_match_tuple = "byte_match_tuples" }
  source = "Version 2 upgrade guide: Resource: aws_wafregional_byte_match_set"
}
