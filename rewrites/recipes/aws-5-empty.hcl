# From aws 4 to aws 5: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_autoscaling_lifecycle_hook" {
  id        = "autoscaling-lifecycle-hook-default-result"
  arguments = ["default_result", "heartbeat_timeout"]
  unset_by  = ["", 0, "0"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_dms_certificate" {
  id        = "dms-certificate-certificate-pem"
  arguments = ["certificate_pem", "certificate_wallet"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_dms_replication_task" {
  id        = "dms-replication-task-replication-task-settings"
  arguments = ["replication_task_settings", "cdc_start_time"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_dx_private_virtual_interface" "aws_dx_hosted_private_virtual_interface_accepter" {
  id        = "dx-private-virtual-interface-dx-gateway-id"
  arguments = ["dx_gateway_id", "vpn_gateway_id"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_eip_association" {
  id        = "eip-association-instance-id"
  arguments = ["instance_id", "network_interface_id"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_lb_listener_rule" "aws_alb_listener_rule" {
  id        = "lb-listener-rule-priority"
  arguments = ["priority"]
  unset_by  = [0, "0"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_lb_target_group" "aws_alb_target_group" {
  id        = "lb-target-group-path"
  in        = "health_check"
  arguments = ["path"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_route53_health_check" {
  id        = "route53-health-check-cloudwatch-alarm-region"
  arguments = ["cloudwatch_alarm_region"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_route53_zone_association" {
  id        = "route53-zone-association-vpc-region"
  arguments = ["vpc_region"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_ses_domain_mail_from" {
  id        = "ses-domain-mail-from-behavior-on-mx-failure"
  arguments = ["behavior_on_mx_failure"]
  source    = "Observed with aws 4.67 and 5.100"
}

unset "aws_lb" "aws_alb" {
  id       = "lb-subnets"
  unless   = old.subnet_mapping == null
  argument = "subnets"
  unset_by = [[]]
  source   = "The sweep"
}
