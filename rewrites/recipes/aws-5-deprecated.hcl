# What aws 5 deprecates.

# Both arguments of a role also removed whatever they did not list, which the exclusive resources go on doing.
split "aws_iam_role" {
  id       = "role-inline-policies"
  since    = "5.72"
  take     = "inline_policy"
  exists   = is_set(old.inline_policy)
  new_type = "aws_iam_role_policies_exclusive"
  needed_by = [
    "aws_batch_compute_environment", "aws_cloudtrail", "aws_codebuild_project", "aws_db_instance", "aws_ecs_service",
    "aws_eks_cluster", "aws_eks_node_group", "aws_emr_cluster", "aws_kinesis_firehose_delivery_stream",
    "aws_lambda_function", "aws_sfn_state_machine",
  ]
  parts {
    new_type = "aws_iam_role_policy"
    key      = "name"
    write {
      role   = new.name
      name   = it.name
      policy = it.policy
    }
    import_id = "${part.role}:${part.name}"
  }
  write {
    role_name    = new.name
    policy_names = [for own in old.inline_policy : own.name if is_set(own.name)]
  }
  import_id = new.name
  message   = "Write an aws_iam_role_policy for each, and an aws_iam_role_policies_exclusive that lists the names of all the role's inline policies: it deletes any other. Creating them changes nothing in AWS."
  source    = "Documentation: aws_iam_role"
}

# For a list that is no literal there are no parts, and the exclusive resource attaches the policies by itself.
split "aws_iam_role" {
  id       = "role-managed-policies"
  since    = "5.72"
  take     = "managed_policy_arns"
  exists   = old.managed_policy_arns != null
  new_type = "aws_iam_role_policy_attachments_exclusive"
  needed_by = [
    "aws_batch_compute_environment", "aws_cloudtrail", "aws_codebuild_project", "aws_db_instance", "aws_ecs_service",
    "aws_eks_cluster", "aws_eks_node_group", "aws_emr_cluster", "aws_kinesis_firehose_delivery_stream",
    "aws_lambda_function", "aws_sfn_state_machine",
  ]
  parts {
    new_type = "aws_iam_role_policy_attachment"
    key      = "policy_arn"
    write {
      role       = new.name
      policy_arn = it
    }
    import_id = "${part.role}/${part.policy_arn}"
  }
  write {
    role_name   = new.name
    policy_arns = old.managed_policy_arns
  }
  import_id = new.name
  message   = "Write an aws_iam_role_policy_attachments_exclusive that lists all the role's managed policies: it detaches any other. Creating it changes nothing in AWS."
  source    = "Documentation: aws_iam_role"
}

rename "aws_cloudwatch_event_rule" {
  id     = "event-rule-state"
  since  = "5.72"
  value  = it ? "ENABLED" : "DISABLED"
  read   = it != "DISABLED"
  names  = { is_enabled = "state" }
  source = "The warning of aws 6.46"
}
