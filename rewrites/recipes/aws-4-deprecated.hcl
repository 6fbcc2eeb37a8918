# The settings inside an aws_s3_bucket, each of which has had a resource of its own since aws 4.

# A private ACL is what a bucket has anyway, and AWS refuses to set any on a new bucket.
split "aws_s3_bucket" {
  id         = "bucket-acl"
  take       = "acl"
  new_type   = "aws_s3_bucket_acl"
  exists     = is_set(old.acl) && fixed(old.acl) != "private"
  attribute  = "acl"
  afterwards = "Never let the plan create it for a bucket that exists: that deletes the grants made elsewhere"
  write {
    region = old.region
    bucket = new.id
    acl    = old.acl
  }
  import_id = "${new.id},${old.acl}"
  message   = "Move it to an aws_s3_bucket_acl, unless there is one, and read it from there. Import that as BUCKET,ACL, and never let the plan create it."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

# Without the resource, going from a public ACL to "private" would leave the bucket public.
report "aws_s3_bucket" {
  id       = "bucket-acl-may-be-private"
  argument = "acl"
  when     = is(old.acl, "private")
  unless   = fixed(old.acl) != null
  message  = "This ACL can be \"private\". AWS refuses an aws_s3_bucket_acl for a new bucket, even a private one, unless an aws_s3_bucket_ownership_controls turns ACLs on. If the ACL is always private, remove the aws_s3_bucket_acl."
  source   = "hashicorp/terraform-provider-aws issue 28353"
}

split "aws_s3_bucket" {
  id         = "bucket-grants"
  take       = "grant"
  new_type   = "aws_s3_bucket_acl"
  exists     = is_set(old.grant)
  afterwards = "Never let the plan create it for a bucket that exists: that deletes the grants made elsewhere"
  write {
    region = old.region
    bucket = new.id
    access_control_policy {
      owner {
        id = data_source("aws_canonical_user_id").id
      }
      dynamic "grant" {
        for_each = flatten([for own in old.grant : [for permission in own.permissions : { type = own.type, id = own.id, uri = own.uri, permission = permission }]])
        content {
          permission = grant.value.permission
          grantee {
            type = grant.value.type
            id   = grant.value.id
            uri  = grant.value.uri
          }
        }
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_acl, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id        = "bucket-policy"
  take      = "policy"
  new_type  = "aws_s3_bucket_policy"
  exists    = is_set(old.policy)
  attribute = "policy"
  needed_by = [
    "aws_alb", "aws_cloudtrail", "aws_config_delivery_channel", "aws_cur_report_definition", "aws_elb", "aws_flow_log",
    "aws_lb", "aws_redshift_logging", "aws_ses_receipt_rule", "aws_ssm_resource_data_sync",
  ]
  write {
    region = old.region
    bucket = new.id
    policy = old.policy
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_policy, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

# Destroying the resource suspends versioning, as `enabled = false` did.
split "aws_s3_bucket" {
  id        = "bucket-versioning"
  take      = "versioning"
  new_type  = "aws_s3_bucket_versioning"
  exists    = is_true(old.versioning.enabled)
  needed_by = ["aws_s3_bucket_object", "aws_s3_object", "aws_s3_bucket_object_lock_configuration", "aws_s3_bucket_replication_configuration"]
  write {
    region = old.region
    bucket = new.id
    versioning_configuration {
      status     = "Enabled"
      mfa_delete = is_true(old.versioning.mfa_delete) ? "Enabled" : null
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_versioning, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id        = "bucket-encryption"
  take      = "server_side_encryption_configuration"
  new_type  = "aws_s3_bucket_server_side_encryption_configuration"
  needed_by = ["aws_s3_bucket_object", "aws_s3_object"]
  write {
    region = old.region
    bucket = new.id
    dynamic "rule" {
      for_each = old.server_side_encryption_configuration.rule
      content {
        bucket_key_enabled = rule.value.bucket_key_enabled
        dynamic "apply_server_side_encryption_by_default" {
          for_each = rule.value.apply_server_side_encryption_by_default
          content {
            sse_algorithm     = apply_server_side_encryption_by_default.value.sse_algorithm
            kms_master_key_id = apply_server_side_encryption_by_default.value.kms_master_key_id
          }
        }
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_server_side_encryption_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id       = "bucket-logging"
  take     = "logging"
  new_type = "aws_s3_bucket_logging"
  write {
    region        = old.region
    bucket        = new.id
    target_bucket = old.logging.target_bucket
    target_prefix = old.logging.target_prefix == null ? "" : old.logging.target_prefix
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_logging, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id       = "bucket-cors"
  take     = "cors_rule"
  new_type = "aws_s3_bucket_cors_configuration"
  exists   = is_set(old.cors_rule)
  write {
    region = old.region
    bucket = new.id
    dynamic "cors_rule" {
      for_each = old.cors_rule
      content {
        allowed_headers = cors_rule.value.allowed_headers
        allowed_methods = cors_rule.value.allowed_methods
        allowed_origins = cors_rule.value.allowed_origins
        expose_headers  = cors_rule.value.expose_headers
        max_age_seconds = cors_rule.value.max_age_seconds
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_cors_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id         = "bucket-website"
  take       = "website"
  new_type   = "aws_s3_bucket_website_configuration"
  attributes = ["website_domain", "website_endpoint"]
  write {
    region        = old.region
    bucket        = new.id
    routing_rules = old.website.routing_rules
    dynamic "index_document" {
      for_each = is_set(old.website.index_document) ? [1] : []
      content {
        suffix = old.website.index_document
      }
    }
    dynamic "error_document" {
      for_each = is_set(old.website.error_document) ? [1] : []
      content {
        key = old.website.error_document
      }
    }
    dynamic "redirect_all_requests_to" {
      for_each = is_set(old.website.redirect_all_requests_to) ? [1] : []
      content {
        host_name = startswith(old.website.redirect_all_requests_to, "https://") ? trimprefix(old.website.redirect_all_requests_to, "https://") : trimprefix(old.website.redirect_all_requests_to, "http://")
        protocol  = startswith(old.website.redirect_all_requests_to, "https://") ? "https" : startswith(old.website.redirect_all_requests_to, "http://") ? "http" : null
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_website_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

# A rule without an id was given one that only the state knows. The resource's default for the smallest object to
# move is not what a bucket from before September 2024 has.
split "aws_s3_bucket" {
  id         = "bucket-lifecycle"
  take       = "lifecycle_rule"
  new_type   = "aws_s3_bucket_lifecycle_configuration"
  exists     = is_set(old.lifecycle_rule)
  ignores    = ["transition_default_minimum_object_size", [for at, rule in old.lifecycle_rule : "rule[${at}].id" if !is_set(rule.id)]]
  afterwards = "A rule that had no id now has one, which the plan shows unless `ignore_changes` lists it"
  write {
    region = old.region
    bucket = new.id
    dynamic "rule" {
      for_each = old.lifecycle_rule
      content {
        id     = is_set(rule.value.id) ? rule.value.id : "rule-${rule.key}"
        status = rule.value.enabled ? "Enabled" : "Disabled"
        dynamic "filter" {
          for_each = [1]
          content {
            prefix = is_set(rule.value.tags) ? null : rule.value.prefix
            dynamic "and" {
              for_each = is_set(rule.value.tags) ? [1] : []
              content {
                prefix = rule.value.prefix
                tags   = rule.value.tags
              }
            }
          }
        }
        dynamic "abort_incomplete_multipart_upload" {
          for_each = is_set(rule.value.abort_incomplete_multipart_upload_days) && !is(rule.value.abort_incomplete_multipart_upload_days, 0) ? [1] : []
          content {
            days_after_initiation = rule.value.abort_incomplete_multipart_upload_days
          }
        }
        dynamic "transition" {
          for_each = rule.value.transition
          content {
            date          = is_set(transition.value.date) ? "${transition.value.date}T00:00:00Z" : null
            days          = transition.value.days
            storage_class = transition.value.storage_class
          }
        }
        dynamic "expiration" {
          for_each = rule.value.expiration
          content {
            date                         = is_set(expiration.value.date) ? "${expiration.value.date}T00:00:00Z" : null
            days                         = is(expiration.value.days, 0) ? null : expiration.value.days
            expired_object_delete_marker = is_set(expiration.value.date) || (is_set(expiration.value.days) && !is(expiration.value.days, 0)) ? null : expiration.value.expired_object_delete_marker
          }
        }
        dynamic "noncurrent_version_transition" {
          for_each = rule.value.noncurrent_version_transition
          content {
            noncurrent_days = noncurrent_version_transition.value.days == null ? 0 : noncurrent_version_transition.value.days
            storage_class   = noncurrent_version_transition.value.storage_class
          }
        }
        dynamic "noncurrent_version_expiration" {
          for_each = rule.value.noncurrent_version_expiration
          content {
            noncurrent_days = noncurrent_version_expiration.value.days
          }
        }
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_lifecycle_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id       = "bucket-acceleration"
  take     = "acceleration_status"
  new_type = "aws_s3_bucket_accelerate_configuration"
  exists   = is_set(old.acceleration_status)
  write {
    region = old.region
    bucket = new.id
    status = old.acceleration_status
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_accelerate_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id       = "bucket-payer"
  take     = "request_payer"
  new_type = "aws_s3_bucket_request_payment_configuration"
  exists   = is_set(old.request_payer)
  write {
    region = old.region
    bucket = new.id
    payer  = old.request_payer
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_request_payment_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id       = "bucket-object-lock"
  take     = "object_lock_configuration"
  new_type = "aws_s3_bucket_object_lock_configuration"
  exists   = is_set(old.object_lock_configuration.rule)
  leave {
    object_lock_enabled = old.object_lock_configuration.object_lock_enabled == null ? null : old.object_lock_configuration.object_lock_enabled == "Enabled"
  }
  write {
    region = old.region
    bucket = new.id
    dynamic "rule" {
      for_each = old.object_lock_configuration.rule
      content {
        dynamic "default_retention" {
          for_each = rule.value.default_retention
          content {
            mode  = default_retention.value.mode
            days  = default_retention.value.days
            years = default_retention.value.years
          }
        }
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_object_lock_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

split "aws_s3_bucket" {
  id         = "bucket-replication"
  take       = "replication_configuration"
  new_type   = "aws_s3_bucket_replication_configuration"
  afterwards = "The order of its rules now counts, so put them in the order that the plan shows"
  write {
    region = old.region
    bucket = new.id
    role   = old.replication_configuration.role
    dynamic "rule" {
      for_each = old.replication_configuration.rules
      content {
        id       = rule.value.id
        status   = rule.value.status
        priority = is_set(rule.value.filter) ? rule.value.priority : null
        prefix   = is_set(rule.value.filter) || is(rule.value.prefix, "") ? null : rule.value.prefix
        dynamic "filter" {
          for_each = rule.value.filter
          content {
            prefix = is_set(filter.value.tags) ? null : filter.value.prefix
            dynamic "and" {
              for_each = is_set(filter.value.tags) ? [1] : []
              content {
                prefix = filter.value.prefix
                tags   = filter.value.tags
              }
            }
          }
        }
        dynamic "delete_marker_replication" {
          for_each = is_set(rule.value.filter) ? [1] : []
          content {
            status = is_set(rule.value.delete_marker_replication_status) ? rule.value.delete_marker_replication_status : "Disabled"
          }
        }
        dynamic "destination" {
          for_each = rule.value.destination
          content {
            bucket        = destination.value.bucket
            storage_class = destination.value.storage_class
            account       = destination.value.account_id
            dynamic "encryption_configuration" {
              for_each = is_set(destination.value.replica_kms_key_id) ? [1] : []
              content {
                replica_kms_key_id = destination.value.replica_kms_key_id
              }
            }
            dynamic "access_control_translation" {
              for_each = destination.value.access_control_translation
              content {
                owner = access_control_translation.value.owner
              }
            }
            dynamic "replication_time" {
              for_each = destination.value.replication_time
              content {
                status = coalesce(replication_time.value.status, "Enabled")
                time {
                  minutes = coalesce(replication_time.value.minutes, 15)
                }
              }
            }
            dynamic "metrics" {
              for_each = destination.value.metrics
              content {
                status = coalesce(metrics.value.status, "Enabled")
                event_threshold {
                  minutes = coalesce(metrics.value.minutes, 15)
                }
              }
            }
          }
        }
        dynamic "source_selection_criteria" {
          for_each = rule.value.source_selection_criteria
          content {
            dynamic "sse_kms_encrypted_objects" {
              for_each = source_selection_criteria.value.sse_kms_encrypted_objects
              content {
                status = sse_kms_encrypted_objects.value.enabled ? "Enabled" : "Disabled"
              }
            }
          }
        }
      }
    }
  }
  import_id = new.id
  message   = "Move it to an aws_s3_bucket_replication_configuration, unless there is one, and read it from there. Import that by the bucket's name before you apply."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

advice "aws_s3_bucket" {
  id        = "bucket-website-endpoint"
  arguments = ["website_domain", "website_endpoint"]
  message   = "Read it from the bucket's aws_s3_bucket_website_configuration. A bucket without one has no such value."
  source    = "Version 4 upgrade guide: S3 Bucket Refactor"
}

advice "aws_s3_bucket_object" {
  id      = "bucket-object"
  message = "Do not only rename it: the delete and the create race, and can lose the object. Write an aws_s3_object, and a `removed` block for this one with `lifecycle { destroy = false }`. The apply uploads the object once more. Never ignore changes of source, which makes the next upload empty."
  source  = "Observed with aws 6.46"
}

replace_type "data.aws_s3_bucket_object" {
  id       = "data-bucket-object"
  new_type = "data.aws_s3_object"
  unless   = is_read("id")
  source   = "Version 4 upgrade guide: Deprecated S3 Bucket Object"
}

replace_type "data.aws_s3_bucket_objects" {
  id       = "data-bucket-objects"
  new_type = "data.aws_s3_objects"
  source   = "Version 4 upgrade guide: Deprecated S3 Bucket Object"
}

advice "aws_s3_bucket_lifecycle_configuration" "aws_s3_bucket_replication_configuration" {
  id       = "rule-prefix"
  argument = "rule.prefix"
  message  = "Write `filter { prefix = ... }` in every rule at once, which updates the bucket. A replication rule then needs a delete_marker_replication block, whose status \"Enabled\" keeps what it did."
  source   = "The warning of aws 6.46"
}
