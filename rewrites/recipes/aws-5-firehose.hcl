# From aws 4 to aws 5: Firehose delivery streams.

rename "aws_kinesis_firehose_delivery_stream" {
  in     = "s3_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  in     = "extended_s3_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  in     = "extended_s3_configuration.s3_backup_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  in     = "redshift_configuration.s3_backup_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

# The destination "s3" is gone. "extended_s3" is the same stream with more options.
value "aws_kinesis_firehose_delivery_stream" {
  argument = "destination"
  map      = { s3 = "extended_s3" }
  source   = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

# Values change before arguments do, so "s3" has its new spelling here.
rename "aws_kinesis_firehose_delivery_stream" {
  when    = old.destination == "extended_s3"
  from    = "s3_configuration"
  to      = "extended_s3_configuration"
  message = "Move s3_configuration into the block of this stream's destination. For \"s3\", call it extended_s3_configuration and write destination = \"extended_s3\"."
  source  = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  when = old.destination == "redshift"
  take = ["s3_configuration"]
  write {
    redshift_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  when = old.destination == "elasticsearch"
  take = ["s3_configuration"]
  write {
    elasticsearch_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  when = old.destination == "opensearch"
  take = ["s3_configuration"]
  write {
    opensearch_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  when = old.destination == "splunk"
  take = ["s3_configuration"]
  write {
    splunk_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  when = old.destination == "http_endpoint"
  take = ["s3_configuration"]
  write {
    http_endpoint_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}
