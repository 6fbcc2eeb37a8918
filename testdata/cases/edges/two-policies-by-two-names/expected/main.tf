resource "aws_s3_bucket" "logs" {}

resource "aws_s3_bucket_policy" "readers" {
  bucket = aws_s3_bucket.logs.id
  policy = "{}"
}

# TODO(tflift): one-per-parent: each `bucket` can have only one
#   aws_s3_bucket_policy, so this and aws_s3_bucket_policy.readers overwrite
#   each other; merge them into one resource
resource "aws_s3_bucket_policy" "writers" {
  bucket = aws_s3_bucket.logs.bucket
  policy = "{}"
}
