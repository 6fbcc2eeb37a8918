provider "aws" {
  version = "~> 2.0"
  region  = "eu-west-1"
}

resource "aws_instance" "press" {
  ami           = "ami-0a1b2c3d"
  instance_type = "t3.micro"

  lifecycle {
    ignore_changes = [tags]
  }
}
