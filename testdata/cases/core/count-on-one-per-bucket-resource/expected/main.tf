variable "copies" {
  type = list(object({ role = string, target = string }))
}

resource "aws_s3_bucket" "ledger" {
  bucket = "ledger"
}

# TODO(tflift): one-per-parent: each `bucket` can have only one
#   aws_s3_bucket_replication_configuration, so these overwrite each other;
#   write one resource with a `rule` block for each
resource "aws_s3_bucket_replication_configuration" "copies" {
  count  = length(var.copies)
  bucket = aws_s3_bucket.ledger.id
  role   = var.copies[count.index].role

  rule {
    status = "Enabled"

    destination {
      bucket = var.copies[count.index].target
    }
  }
}
