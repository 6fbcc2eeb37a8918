# From aws 3 to aws 4: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_cloudwatch_event_target" {
  id        = "cloudwatch-event-target-launch-type"
  in        = "ecs_target"
  arguments = ["launch_type"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_network_acl" "aws_default_network_acl" {
  id        = "network-acl-cidr-block"
  in        = ["ingress", "egress"]
  arguments = ["cidr_block", "ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_route_table" "aws_default_route_table" {
  id        = "route-table-cidr-block"
  in        = "route"
  arguments = ["cidr_block", "ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_route" {
  id        = "route-destination-cidr-block"
  arguments = ["destination_cidr_block", "destination_ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_vpc" "aws_default_vpc" "aws_default_subnet" {
  id        = "vpc-ipv6-cidr-block"
  arguments = ["ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_efs_mount_target" {
  id        = "efs-mount-target-ip-address"
  arguments = ["ip_address"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_elasticsearch_domain" {
  id        = "elasticsearch-domain-volume-type"
  in        = "ebs_options"
  arguments = ["volume_type"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_instance" "aws_spot_instance_request" {
  id        = "instance-private-ip"
  arguments = ["private_ip"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_instance" "aws_spot_instance_request" {
  id        = "instance-cpu-credits"
  in        = "credit_specification"
  arguments = ["cpu_credits"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_instance" "aws_spot_instance_request" {
  id        = "instance-ipv6-address-count"
  arguments = ["ipv6_address_count", "ipv6_addresses"]
  unless    = old.ipv6_address_count == null || old.ipv6_addresses == null
  unset_by  = [0, "0", []]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_acm_certificate" {
  id        = "acm-certificate-validation-method"
  arguments = ["validation_method", "certificate_authority_arn"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_autoscaling_attachment" {
  id        = "autoscaling-attachment-elb"
  arguments = ["elb", "alb_target_group_arn"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_cloudwatch_log_subscription_filter" {
  id        = "cloudwatch-log-subscription-filter-distribution"
  arguments = ["distribution"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_db_instance" {
  id        = "db-instance-replicate-source-db"
  arguments = ["replicate_source_db"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_db_instance" "aws_rds_cluster_instance" {
  id        = "db-instance-identifier"
  arguments = ["identifier", "identifier_prefix"]
  unless    = old.identifier == null || old.identifier_prefix == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_ecs_service" {
  id        = "ecs-service-propagate-tags"
  arguments = ["propagate_tags"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_glue_job" {
  id        = "glue-job-timeout"
  arguments = ["timeout"]
  unset_by  = [0, "0"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_lambda_function" {
  id        = "lambda-function-filename"
  arguments = ["filename", "s3_bucket", "s3_key"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_network_acl_rule" {
  id        = "network-acl-rule-cidr-block"
  arguments = ["cidr_block", "ipv6_cidr_block", "icmp_type", "icmp_code"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_rds_cluster" {
  id        = "rds-cluster-snapshot-identifier"
  arguments = ["snapshot_identifier", "global_cluster_identifier"]
  unless    = old.snapshot_identifier == null || old.global_cluster_identifier == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_redshift_cluster" {
  id        = "redshift-cluster-owner-account"
  arguments = ["owner_account"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_redshift_event_subscription" {
  id        = "redshift-event-subscription-severity"
  arguments = ["severity", "source_type"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_route53_record" {
  id        = "route53-record-multivalue-answer-routing-policy"
  arguments = ["multivalue_answer_routing_policy"]
  when      = old.set_identifier == null
  unset_by  = [false, "false", "0"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_s3_bucket" {
  id        = "s3-bucket-index-document"
  in        = "website"
  arguments = ["index_document", "error_document", "routing_rules", "redirect_all_requests_to"]
  unless    = old.redirect_all_requests_to == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_ssm_association" {
  id        = "ssm-association-association-name"
  arguments = ["association_name", "document_version", "schedule_expression"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_vpc_endpoint_connection_notification" {
  id        = "vpc-endpoint-connection-notification-vpc-endpoint-id"
  arguments = ["vpc_endpoint_id", "vpc_endpoint_service_id"]
  source    = "Observed with aws 3.74 and 4.67"
}
