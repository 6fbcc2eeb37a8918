# From aws 3 to aws 4: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_cloudwatch_event_target" {
  in        = "ecs_target"
  arguments = ["launch_type"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_network_acl" "aws_default_network_acl" {
  in        = ["ingress", "egress"]
  arguments = ["cidr_block", "ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_route_table" "aws_default_route_table" {
  in        = "route"
  arguments = ["cidr_block", "ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_route" {
  arguments = ["destination_cidr_block", "destination_ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_vpc" "aws_default_vpc" "aws_default_subnet" {
  arguments = ["ipv6_cidr_block"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_efs_mount_target" {
  arguments = ["ip_address"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_elasticsearch_domain" {
  in        = "ebs_options"
  arguments = ["volume_type"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_instance" "aws_spot_instance_request" {
  arguments = ["private_ip"]
  source    = "Version 4 upgrade guide: Empty Strings Not Valid For Certain Resources"
}

unset "aws_instance" "aws_spot_instance_request" {
  in        = "credit_specification"
  arguments = ["cpu_credits"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_instance" "aws_spot_instance_request" {
  arguments = ["ipv6_address_count", "ipv6_addresses"]
  unless    = old.ipv6_address_count == null || old.ipv6_addresses == null
  values    = [0, "0", []]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_acm_certificate" {
  arguments = ["validation_method", "certificate_authority_arn"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_autoscaling_attachment" {
  arguments = ["elb", "alb_target_group_arn"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_cloudwatch_log_subscription_filter" {
  arguments = ["distribution"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_db_instance" {
  arguments = ["replicate_source_db"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_db_instance" "aws_rds_cluster_instance" {
  arguments = ["identifier", "identifier_prefix"]
  unless    = old.identifier == null || old.identifier_prefix == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_ecs_service" {
  arguments = ["propagate_tags"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_glue_job" {
  arguments = ["timeout"]
  values    = [0, "0"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_lambda_function" {
  arguments = ["filename", "s3_bucket", "s3_key"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_network_acl_rule" {
  arguments = ["cidr_block", "ipv6_cidr_block", "icmp_type", "icmp_code"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_rds_cluster" {
  arguments = ["snapshot_identifier", "global_cluster_identifier"]
  unless    = old.snapshot_identifier == null || old.global_cluster_identifier == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_redshift_cluster" {
  arguments = ["owner_account"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_redshift_event_subscription" {
  arguments = ["severity", "source_type"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_route53_record" {
  arguments = ["multivalue_answer_routing_policy"]
  when      = old.set_identifier == null
  values    = [false, "false", "0"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_s3_bucket" {
  in        = "website"
  arguments = ["index_document", "error_document", "routing_rules", "redirect_all_requests_to"]
  unless    = old.redirect_all_requests_to == null
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_ssm_association" {
  arguments = ["association_name", "document_version", "schedule_expression"]
  source    = "Observed with aws 3.74 and 4.67"
}

unset "aws_vpc_endpoint_connection_notification" {
  arguments = ["vpc_endpoint_id", "vpc_endpoint_service_id"]
  source    = "Observed with aws 3.74 and 4.67"
}
