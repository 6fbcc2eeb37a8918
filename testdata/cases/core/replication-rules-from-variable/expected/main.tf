variable "copies" {
  type = any

  default = [
    {
      id       = "east"
      status   = "Enabled"
      priority = 1

      destination = [{
        bucket        = "arn:aws:s3:::ledger-east"
        storage_class = "STANDARD_IA"
      }]
    },
    {
      id     = "west"
      status = "Disabled"

      destination = [{
        bucket = "arn:aws:s3:::ledger-west"
      }]
    },
  ]
}

resource "aws_s3_bucket" "ledger" {
  bucket = "ledger"

  replication_configuration {
    role = "arn:aws:iam::000000000000:role/copier"

    dynamic "rules" {
      for_each = var.copies

      content {
        id       = lookup(rules.value, "id", null)
        prefix   = lookup(rules.value, "prefix", null)
        priority = lookup(rules.value, "priority", null)
        status   = rules.value.status

        dynamic "destination" {
          for_each = flatten([rules.value.destination])

          content {
            account_id         = lookup(destination.value, "account_id", null)
            bucket             = destination.value.bucket
            replica_kms_key_id = lookup(destination.value, "replica_kms_key_id", null)
            storage_class      = lookup(destination.value, "storage_class", null)

            dynamic "access_control_translation" {
              for_each = flatten([lookup(destination.value, "access_control_translation", [])])

              content {
                owner = access_control_translation.value.owner
              }
            }
          }
        }

        dynamic "filter" {
          for_each = flatten([lookup(rules.value, "filter", [])])

          content {
            prefix = lookup(filter.value, "prefix", null)
            tags   = lookup(filter.value, "tags", null)
          }
        }

        dynamic "source_selection_criteria" {
          for_each = flatten([lookup(rules.value, "source_selection_criteria", [])])

          content {
            dynamic "sse_kms_encrypted_objects" {
              for_each = flatten([lookup(source_selection_criteria.value, "sse_kms_encrypted_objects", [])])

              content {
                enabled = sse_kms_encrypted_objects.value.enabled
              }
            }
          }
        }
      }
    }
  }
}
