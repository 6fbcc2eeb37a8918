variable "names" {
  type = "list"
}

resource "aws_s3_bucket" "vault" {
  count  = "${length(var.names)}"
  bucket = "shop-${element(var.names, count.index)}"

  versioning {
    enabled = "${count.index == 0}"
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  lifecycle {
    ignore_changes = ["server_side_encryption_configuration"]
  }
}
