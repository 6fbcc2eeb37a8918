# From aws 2 to aws 3: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_api_gateway_method_settings" {
  in        = "settings"
  arguments = ["logging_level", "unauthorized_cache_control_header_strategy"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_appautoscaling_scheduled_action" "aws_autoscaling_schedule" {
  arguments = ["start_time", "end_time"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_autoscaling_group" {
  arguments = ["launch_configuration"]
  unless    = old.launch_template == null && old.mixed_instances_policy == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_autoscaling_group" "aws_budgets_budget" "aws_cloudwatch_event_rule" {
  arguments = ["name", "name_prefix"]
  unless    = old.name == null || old.name_prefix == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_budgets_budget" {
  arguments = ["time_period_end"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cloudformation_stack" {
  arguments = ["on_failure"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cloudwatch_metric_alarm" {
  arguments = ["unit", "statistic", "extended_statistic", "metric_name", "namespace"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cognito_user_pool_client" {
  arguments = ["default_redirect_uri", "prevent_user_existence_errors"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_db_event_subscription" {
  arguments = ["source_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_db_instance" {
  arguments = ["final_snapshot_identifier"]
  values    = ["", "0"]
  message   = "A final_snapshot_identifier of \"0\", which 0.11 made of false, is refused and has become null. The first plan shows that as an update, which changes only the state."
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_cluster" {
  arguments = ["engine", "replication_group_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_replication_group" {
  arguments = ["engine", "engine_version"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_replication_group" {
  arguments = ["number_cache_clusters"]
  unless    = old.cluster_mode == null
  values    = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_flow_log" {
  arguments = ["vpc_id", "subnet_id", "eni_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_glue_job" {
  arguments = ["max_capacity", "number_of_workers"]
  values    = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_launch_template" {
  in        = "credit_specification"
  arguments = ["cpu_credits"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_lb_listener" "aws_alb_listener" {
  arguments = ["protocol"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_route" {
  arguments = ["gateway_id", "nat_gateway_id", "instance_id", "network_interface_id", "egress_only_gateway_id", "transit_gateway_id", "vpc_peering_connection_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_route53_health_check" {
  arguments = ["ip_address", "port", "failure_threshold", "regions"]
  values    = ["", 0, "0", []]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_s3_bucket" {
  arguments = ["acl"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  arguments = ["self"]
  unless    = old.cidr_blocks == null && old.ipv6_cidr_blocks == null
  values    = [false, "false", "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  arguments = ["cidr_blocks", "ipv6_cidr_blocks"]
  unless    = old.self == null && old.source_security_group_id == null
  values    = [[]]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  arguments = ["source_security_group_id"]
  unless    = old.ipv6_cidr_blocks == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ses_receipt_rule" {
  arguments = ["tls_policy"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_spot_instance_request" {
  arguments = ["spot_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_sqs_queue" {
  arguments = ["max_message_size", "message_retention_seconds", "kms_data_key_reuse_period_seconds"]
  values    = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ssm_document" {
  arguments = ["target_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ssm_maintenance_window_target" {
  arguments = ["owner_information"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_subnet" {
  arguments = ["ipv6_cidr_block"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_vpn_connection" {
  arguments = ["vpn_gateway_id", "transit_gateway_id"]
  source    = "Observed with aws 2.70 and 3.74"
}
