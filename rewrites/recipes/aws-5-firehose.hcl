# From aws 4 to aws 5: Firehose delivery streams.

rename "aws_kinesis_firehose_delivery_stream" {
  id     = "kinesis-firehose-delivery-stream-buffer-size"
  in     = "s3_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  id     = "kinesis-firehose-delivery-stream-extended-s3-configuration-buffer-size"
  in     = "extended_s3_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  id     = "kinesis-firehose-delivery-stream-s3-backup-configuration-buffer-size"
  in     = "extended_s3_configuration.s3_backup_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

rename "aws_kinesis_firehose_delivery_stream" {
  id     = "kinesis-firehose-delivery-stream-buffer-size-rename"
  in     = "redshift_configuration.s3_backup_configuration"
  names  = { buffer_size = "buffering_size", buffer_interval = "buffering_interval" }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

# The destination "s3" is gone. "extended_s3" is the same stream with more options.
respell "aws_kinesis_firehose_delivery_stream" {
  id       = "kinesis-firehose-delivery-stream-destination"
  argument = "destination"
  map      = { s3 = "extended_s3" }
  source   = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

# Values change before arguments do, so "s3" has its new spelling here.
rename "aws_kinesis_firehose_delivery_stream" {
  id      = "kinesis-firehose-delivery-stream-s3-configuration"
  when    = old.destination == "extended_s3"
  names   = { s3_configuration = "extended_s3_configuration" }
  message = "Move s3_configuration into the block of this stream's destination. For \"s3\", call it extended_s3_configuration and write destination = \"extended_s3\"."
  source  = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}

reshape "aws_kinesis_firehose_delivery_stream" {
  id   = "kinesis-firehose-delivery-stream-s3-configuration-reshape"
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
  id   = "kinesis-firehose-delivery-stream-s3-configuration-reshape-5"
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
  id   = "kinesis-firehose-delivery-stream-s3-configuration-reshape-5b"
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
  id   = "kinesis-firehose-delivery-stream-s3-configuration-reshape-5c"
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
  id   = "kinesis-firehose-delivery-stream-s3-configuration-reshape-5d"
  when = old.destination == "http_endpoint"
  take = ["s3_configuration"]
  write {
    http_endpoint_configuration {
      s3_configuration = old.s3_configuration
    }
  }
  source = "Version 5 upgrade guide: resource/aws_kinesis_firehose_delivery_stream"
}
