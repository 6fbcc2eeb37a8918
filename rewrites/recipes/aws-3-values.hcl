# From aws 2 to aws 3: attributes and defaults whose value changed.

# A zone's name lost its closing dot.
reference "aws_route53_zone" "data.aws_route53_zone" {
  id        = "route53-zone-name"
  attribute = "name"
  read      = "${new.name}."
  same_in = [
    "aws_route53_record.name",
    "aws_route53_record.alias.name",
    "aws_route53_zone.name",
    "data.aws_route53_zone.name",
    "aws_route53_resolver_rule.domain_name",
    "aws_acm_certificate.domain_name",
    "aws_acm_certificate.subject_alternative_names",
    "aws_ses_domain_identity.domain",
    "aws_ses_domain_identity_verification.domain",
    trimsuffix(it, "."),
    replace(it, "/[.]$/", ""),
    replace(it, "/\\.$/", ""),
  ]
  source = "Version 3 upgrade guide: Resource: aws_route53_zone"
}

reference "aws_route53_resolver_rule" "data.aws_route53_resolver_rule" {
  id        = "route53-resolver-rule-domain-name"
  attribute = "domain_name"
  read      = "${new.domain_name}."
  same_in   = ["aws_route53_record.name", "data.aws_route53_resolver_rule.domain_name", trimsuffix(it, ".")]
  source    = "Version 3 upgrade guide: Resource: aws_route53_resolver_rule"
}

# A log group's ARN lost the `:*` that lets a policy reach its streams.
reference "aws_cloudwatch_log_group" {
  id        = "cloudwatch-log-group-arn"
  attribute = "arn"
  read      = "${new.arn}:*"
  same_in = [
    "aws_flow_log.log_destination",
    "aws_api_gateway_stage.access_log_settings.destination_arn",
    "aws_apigatewayv2_stage.access_log_settings.destination_arn",
    replace(it, ":*", ""),
    replace(it, "/:\\*$/", ""),
    trimsuffix(it, ":*"),
  ]
  source = "Version 3 upgrade guide: Resource: aws_cloudwatch_log_group"
}

# With one domain there is one option, so the order of the set cannot differ from that of the list.
reference "aws_acm_certificate" {
  id        = "acm-certificate-domain-validation-options"
  attribute = "domain_validation_options"
  when      = top.subject_alternative_names == null
  only      = "indexed"
  read      = tolist(new.domain_validation_options)
  message   = "domain_validation_options is now a set, in another order. Pick an option by its domain: one([for option in CERTIFICATE.domain_validation_options : option if option.domain_name == \"www.example.com\"])."
  source    = "Version 3 upgrade guide: Resource: aws_acm_certificate"
}

reference "data.aws_lambda_invocation" {
  id        = "data-lambda-invocation-result-map"
  attribute = "result_map"
  read      = tomap(jsondecode(new.result))
  source    = "Version 3 upgrade guide: Data Source: aws_lambda_invocation"
}

report "aws_cloudfront_distribution" {
  id        = "cloudfront-distribution-active-trusted-signers"
  attribute = "active_trusted_signers"
  message   = "active_trusted_signers is gone. Read trusted_signers[0].enabled and trusted_signers[0].items."
  source    = "Version 3 upgrade guide: Resource: aws_cloudfront_distribution"
}

reference "aws_iam_access_key" {
  id        = "iam-access-key-ses-smtp-password"
  attribute = "ses_smtp_password"
  read      = new.ses_smtp_password_v4
  source    = "Version 3 upgrade guide: Resource: aws_iam_access_key"
}

report "aws_iam_access_key" {
  id        = "iam-access-key-ses-smtp-password-changes"
  attribute = "ses_smtp_password"
  message   = "This read ses_smtp_password, which SES no longer accepts. ses_smtp_password_v4 is another password, and is valid in one region. An old key has none until it is replaced."
  source    = "Version 3 upgrade guide: Resource: aws_iam_access_key"
}

report "aws_api_gateway_method_settings" {
  id      = "api-gateway-method-settings-throttling-burst-limit"
  in      = "settings"
  when    = old.throttling_burst_limit == null || old.throttling_rate_limit == null
  message = "A throttling limit that is left out now turns throttling off. To keep it, set throttling_burst_limit and throttling_rate_limit to the values in the state."
  source  = "Version 3 upgrade guide: Resource: aws_api_gateway_method_settings"
}

default "aws_elastictranscoder_preset" {
  id       = "elastictranscoder-preset-max-frame-rate"
  in       = "video"
  argument = "max_frame_rate"
  value    = "30"
  source   = "Version 3 upgrade guide: Resource: aws_elastic_transcoder_preset"
}

default "aws_launch_template" {
  id       = "launch-template-delete-on-termination"
  in       = "network_interfaces"
  argument = "delete_on_termination"
  value    = false
  source   = "Version 3 upgrade guide: Resource: aws_launch_template"
}

default "aws_msk_cluster" {
  id       = "msk-cluster-client-broker"
  in       = "encryption_info.encryption_in_transit"
  argument = "client_broker"
  value    = "TLS_PLAINTEXT"
  source   = "Version 3 upgrade guide: Resource: aws_msk_cluster"
}

default "aws_qldb_ledger" {
  id       = "qldb-ledger-permissions-mode"
  argument = "permissions_mode"
  value    = "ALLOW_ALL"
  source   = "schema"
}

default "aws_rds_cluster" {
  id       = "rds-cluster-min-capacity"
  in       = "scaling_configuration"
  argument = "min_capacity"
  value    = 2
  source   = "Version 3 upgrade guide: Resource: aws_rds_cluster"
}

report "aws_spot_fleet_request" {
  id      = "spot-fleet-request-valid-until"
  when    = old.valid_until == null
  message = "Without valid_until a new request no longer ends after 24 hours. Set it if the request should end, and to the value in the state for one that is running."
  source  = "Version 3 upgrade guide: Resource: aws_spot_fleet_request"
}
