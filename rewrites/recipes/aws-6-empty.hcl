# From aws 5 to aws 6: an empty value meant "not set". Now it is refused, or conflicts with another argument.

unset "aws_appautoscaling_policy" {
  id        = "appautoscaling-policy-policy-type"
  arguments = ["policy_type"]
  source    = "Observed with aws 5.100 and 6.46"
}

unset "aws_db_instance" {
  id        = "db-instance-character-set-name"
  arguments = ["character_set_name"]
  unless    = old.replicate_source_db == null && old.snapshot_identifier == null
  source    = "Version 6 upgrade guide: Resource aws_db_instance"
}

unset "aws_db_instance" {
  id        = "db-instance-snapshot-identifier"
  arguments = ["snapshot_identifier"]
  unless    = old.character_set_name == null
  source    = "Version 6 upgrade guide: Resource aws_db_instance"
}

unset "aws_guardduty_detector" {
  id        = "guardduty-detector-finding-publishing-frequency"
  arguments = ["finding_publishing_frequency"]
  source    = "Observed with aws 5.100 and 6.46"
}
