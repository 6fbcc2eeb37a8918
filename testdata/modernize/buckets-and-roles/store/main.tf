variable "buckets" {
  type = map(object({
    versioned = bool
    rules     = list(object({ id = string, days = number, tags = map(string) }))
  }))
}

variable "log_bucket" {
  type    = string
  default = null
}

variable "website" {
  type    = map(string)
  default = { index = "start.html" }
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets
  bucket   = "shop-${each.key}"

  versioning {
    enabled = each.value.versioned
  }

  dynamic "logging" {
    for_each = var.log_bucket == null ? [] : [var.log_bucket]

    content {
      target_bucket = logging.value
      target_prefix = "${each.key}/"
    }
  }

  dynamic "website" {
    for_each = length(var.website) > 0 ? [var.website] : []

    content {
      index_document = website.value.index
      error_document = lookup(website.value, "error", null)
    }
  }

  dynamic "lifecycle_rule" {
    for_each = each.value.rules

    content {
      id      = lifecycle_rule.value.id
      enabled = true
      tags    = lifecycle_rule.value.tags # all of them have to match

      expiration {
        days = lifecycle_rule.value.days
      }
    }
  }
}

output "site" {
  value = aws_s3_bucket.this["orders"].website_endpoint
}
