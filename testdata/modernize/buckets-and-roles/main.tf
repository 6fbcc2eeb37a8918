terraform {
  required_version = ">= 1.0"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 3.74"
    }
  }
}

provider "aws" {
  region = "us-east-1"
}

locals {
  trust = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "s3.amazonaws.com" } }]
  })

  grants = { for action in ["s3:GetObject", "s3:PutObject"] : lower(replace(action, ":", "-")) => jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = action, Resource = "*" }]
  }) }
}

module "store" {
  source = "./store"

  buckets = {
    orders = { versioned = true, rules = [{ id = "old", days = 30, tags = { stage = "done" } }, { id = "tmp", days = 1, tags = {} }] }
    drafts = { versioned = false, rules = [] }
  }
  log_bucket = "shop-audit"
  depends_on = [aws_s3_bucket.audit]
}

data "aws_canonical_user_id" "current" {}

resource "aws_s3_bucket" "audit" {
  bucket        = "shop-audit"
  request_payer = "Requester"

  acceleration_status = "Enabled"

  grant {
    type        = "CanonicalUser"
    id          = data.aws_canonical_user_id.current.id
    permissions = ["FULL_CONTROL"]
  }

  # S3 delivers the access logs.
  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["READ_ACP", "WRITE"]
  }

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket" "ledger" {
  bucket = "shop-ledger"

  versioning {
    enabled = true
  }

  object_lock_configuration {
    object_lock_enabled = "Enabled"

    rule {
      default_retention {
        mode = "GOVERNANCE"
        days = 5
      }
    }
  }

  replication_configuration {
    role = aws_iam_role.copier.arn

    rules {
      id       = "all"
      status   = "Enabled"
      priority = 1

      filter {
        prefix = "closed/"
      }

      destination {
        bucket        = aws_s3_bucket.audit.arn
        storage_class = "STANDARD"
      }
    }
  }
}

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = local.grants["s3-getobject"]
}

resource "aws_iam_role" "copier" {
  name                = "copier"
  assume_role_policy  = local.trust
  managed_policy_arns = [aws_iam_policy.read.arn, "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"]

  # It writes the copies.
  inline_policy {
    name   = "write"
    policy = local.grants["s3-putobject"]
  }
}

resource "aws_iam_role" "clerk" {
  name                = "clerk"
  assume_role_policy  = local.trust
  managed_policy_arns = aws_iam_policy.read[*].arn

  dynamic "inline_policy" {
    for_each = local.grants

    content {
      name   = inline_policy.key
      policy = inline_policy.value
    }
  }
}

resource "aws_iam_role" "guest" {
  count               = 2
  name                = "guest-${count.index}"
  assume_role_policy  = local.trust
  managed_policy_arns = []

  inline_policy {}
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
  is_enabled          = false
}

output "sites" {
  value = module.store.site
}
