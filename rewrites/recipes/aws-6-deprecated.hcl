# What aws 6 deprecates.

rename "data.aws_region" {
  id     = "region-name"
  names  = { name = "region" }
  source = "Version 6 upgrade guide: Data Source aws_region"
}

advice "aws_instance" "aws_spot_instance_request" {
  id       = "instance-interfaces"
  argument = "network_interface"
  message  = "Write primary_network_interface for device 0, and import each other interface as an aws_network_interface_attachment. Apply only if the plan does not replace the instance."
  source   = "The warning of aws 6.46"
}

advice "aws_dynamodb_table" {
  id        = "index-keys"
  arguments = ["global_secondary_index.hash_key", "global_secondary_index.range_key"]
  message   = "Write key_schema blocks in the index. Apply only if the plan keeps every index: a new one is empty until it is built."
  source    = "The warning of aws 6.46"
}

advice "aws_guardduty_detector" {
  id       = "detector-sources"
  argument = "datasources"
  message  = "Write an aws_guardduty_detector_feature for each source, and remove this block."
  source   = "The warning of aws 6.46"
}
