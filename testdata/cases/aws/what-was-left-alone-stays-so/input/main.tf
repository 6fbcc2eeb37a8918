variable "snapshot" {
  type    = string
  default = null
}

variable "word" {
  type = string
}

variable "rank" {
  type    = number
  default = 0
}

resource "aws_rds_cluster" "copy" {
  engine              = "aurora-mysql"
  snapshot_identifier = var.snapshot
}

resource "aws_default_subnet" "first" {
  availability_zone = "eu-west-1a"
}

resource "aws_instance" "till" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  user_data     = "#!/bin/sh\nlogin ${var.word}\n"
}

resource "aws_s3_bucket_lifecycle_configuration" "receipts" {
  bucket = "shop-receipts"

  rule {
    id     = "archive"
    status = "Enabled"

    filter {
      prefix = "old/"
    }

    transition {
      days          = 30
      storage_class = "GLACIER"
    }
  }
}

resource "aws_lb_listener_rule" "shop" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/shop/1/2"
  priority     = try(tonumber(var.word), var.rank != 0 ? var.rank : null)

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/shop/1"
  }

  condition {
    path_pattern {
      values = ["/*"]
    }
  }
}
