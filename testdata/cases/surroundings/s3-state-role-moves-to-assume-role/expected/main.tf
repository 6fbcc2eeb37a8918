data "terraform_remote_state" "net" {
  backend = "s3"

  config = {
    bucket = "states"
    key    = "net"
    region = "us-east-1"
    assume_role = {
      role_arn = "arn:aws:iam::123456789012:role/reader"
    }
  }
}
