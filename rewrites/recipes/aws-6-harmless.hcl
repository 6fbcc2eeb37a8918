# The arguments of aws that a plan may fill in without changing the resource. `--plan` takes any other for a change.

harmless "*" {
  id          = "only-for-the-provider"
  arguments   = ["apply_immediately", "force_delete", "force_destroy", "skip_destroy"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_autoscaling_group" {
  id          = "group-waits"
  arguments   = ["force_delete_warm_pool", "ignore_failed_scaling_activities", "wait_for_capacity_timeout"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_ebs_volume" {
  id          = "final-snapshot"
  arguments   = ["final_snapshot"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_ecs_service" {
  id          = "wait-for-steady-state"
  arguments   = ["wait_for_steady_state"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_ecs_task_definition" {
  id          = "track-latest"
  arguments   = ["track_latest"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_iam_role" {
  id          = "force-detach-policies"
  arguments   = ["force_detach_policies"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_instance" "aws_spot_instance_request" {
  id          = "user-data-replace-on-change"
  arguments   = ["user_data_replace_on_change", "get_password_data"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_kms_key" {
  id          = "bypass-policy-lockout-safety-check"
  arguments   = ["bypass_policy_lockout_safety_check"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_organizations_account" {
  id          = "close-on-deletion"
  arguments   = ["close_on_deletion", "create_govcloud"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_rds_cluster" "aws_db_instance" {
  id          = "delete-automated-backups"
  arguments   = ["delete_automated_backups"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_rds_cluster" {
  id          = "write-forwarding"
  arguments   = ["enable_global_write_forwarding", "enable_local_write_forwarding"]
  when_filled = "state-only"
  message     = "The provider sends it only when it changes, and to the provider unset and false are the same."
  source      = "The provider's source: the update of aws_rds_cluster"
}

harmless "aws_secretsmanager_secret" {
  id          = "force-overwrite-replica-secret"
  arguments   = ["force_overwrite_replica_secret"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_security_group" "aws_default_security_group" {
  id          = "revoke-rules-on-delete"
  arguments   = ["revoke_rules_on_delete"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_network_interface" {
  id          = "ipv6-address-list-enabled"
  arguments   = ["ipv6_address_list_enabled", "private_ip_list_enabled"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "aws_cloudfront_distribution" {
  id          = "wait-for-deployment"
  arguments   = ["wait_for_deployment", "retain_on_delete"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}
