# From aws 2 to aws 3: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_api_gateway_method_settings" {
  id        = "api-gateway-method-settings-logging-level"
  in        = "settings"
  arguments = ["logging_level", "unauthorized_cache_control_header_strategy"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_appautoscaling_scheduled_action" "aws_autoscaling_schedule" {
  id        = "appautoscaling-scheduled-action-start-time"
  arguments = ["start_time", "end_time"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_autoscaling_group" {
  id        = "autoscaling-group-launch-configuration"
  arguments = ["launch_configuration"]
  unless    = old.launch_template == null && old.mixed_instances_policy == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_autoscaling_group" "aws_budgets_budget" "aws_cloudwatch_event_rule" {
  id        = "autoscaling-group-name"
  arguments = ["name", "name_prefix"]
  unless    = old.name == null || old.name_prefix == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_budgets_budget" {
  id        = "budgets-budget-time-period-end"
  arguments = ["time_period_end"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cloudformation_stack" {
  id        = "cloudformation-stack-on-failure"
  arguments = ["on_failure"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cloudwatch_metric_alarm" {
  id        = "cloudwatch-metric-alarm-unit"
  arguments = ["unit", "statistic", "extended_statistic", "metric_name", "namespace"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_cognito_user_pool_client" {
  id        = "cognito-user-pool-client-default-redirect-uri"
  arguments = ["default_redirect_uri", "prevent_user_existence_errors"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_db_event_subscription" {
  id        = "db-event-subscription-source-type"
  arguments = ["source_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_db_instance" {
  id        = "db-instance-final-snapshot-identifier"
  arguments = ["final_snapshot_identifier"]
  unset_by  = ["", "0"]
  message   = "A final_snapshot_identifier of \"0\", which 0.11 made of false, is refused and has become null. The first plan shows that as an update, which changes only the state."
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_cluster" {
  id        = "elasticache-cluster-engine"
  arguments = ["engine", "replication_group_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_replication_group" {
  id        = "elasticache-replication-group-engine"
  arguments = ["engine", "engine_version"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_elasticache_replication_group" {
  id        = "elasticache-replication-group-number-cache-clusters"
  arguments = ["number_cache_clusters"]
  unless    = old.cluster_mode == null
  unset_by  = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_flow_log" {
  id        = "flow-log-vpc-id"
  arguments = ["vpc_id", "subnet_id", "eni_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_glue_job" {
  id        = "glue-job-max-capacity"
  arguments = ["max_capacity", "number_of_workers"]
  unset_by  = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_launch_template" {
  id        = "launch-template-cpu-credits"
  in        = "credit_specification"
  arguments = ["cpu_credits"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_lb_listener" "aws_alb_listener" {
  id        = "lb-listener-protocol"
  arguments = ["protocol"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_route" {
  id        = "route-gateway-id"
  arguments = ["gateway_id", "nat_gateway_id", "instance_id", "network_interface_id", "egress_only_gateway_id", "transit_gateway_id", "vpc_peering_connection_id"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_route53_health_check" {
  id        = "route53-health-check-ip-address"
  arguments = ["ip_address", "port", "failure_threshold", "regions"]
  unset_by  = ["", 0, "0", []]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_s3_bucket" {
  id        = "s3-bucket-acl"
  arguments = ["acl"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  id        = "security-group-rule-self"
  arguments = ["self"]
  unless    = old.cidr_blocks == null && old.ipv6_cidr_blocks == null
  unset_by  = [false, "false", "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  id        = "security-group-rule-cidr-blocks"
  arguments = ["cidr_blocks", "ipv6_cidr_blocks"]
  unless    = old.self == null && old.source_security_group_id == null
  unset_by  = [[]]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_security_group_rule" {
  id        = "security-group-rule-source-security-group-id"
  arguments = ["source_security_group_id"]
  unless    = old.ipv6_cidr_blocks == null
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ses_receipt_rule" {
  id        = "ses-receipt-rule-tls-policy"
  arguments = ["tls_policy"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_spot_instance_request" {
  id        = "spot-instance-request-spot-type"
  arguments = ["spot_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_sqs_queue" {
  id        = "sqs-queue-max-message-size"
  arguments = ["max_message_size", "message_retention_seconds", "kms_data_key_reuse_period_seconds"]
  unset_by  = [0, "0"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ssm_document" {
  id        = "ssm-document-target-type"
  arguments = ["target_type"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_ssm_maintenance_window_target" {
  id        = "ssm-maintenance-window-target-owner-information"
  arguments = ["owner_information"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_subnet" {
  id        = "subnet-ipv6-cidr-block"
  arguments = ["ipv6_cidr_block"]
  source    = "Observed with aws 2.70 and 3.74"
}

unset "aws_vpn_connection" {
  id        = "vpn-connection-vpn-gateway-id"
  arguments = ["vpn_gateway_id", "transit_gateway_id"]
  source    = "Observed with aws 2.70 and 3.74"
}
