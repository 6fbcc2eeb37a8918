resource "aws_s3_bucket" "logs" {}

resource "aws_s3_bucket_policy" "readers" {
  bucket = aws_s3_bucket.logs.id
  policy = "{}"
}

resource "aws_s3_bucket_policy" "writers" {
  bucket = aws_s3_bucket.logs.bucket
  policy = "{}"
}
