# Terraform 1.x warns of the lock table in the output of `workspace list`.
terraform {
  backend "s3" {
    bucket                      = "states"
    key                         = "network.tfstate"
    region                      = "us-east-1"
    endpoint                    = "MOCK_URL"
    dynamodb_endpoint           = "MOCK_URL"
    lock_table                  = "locks"
    access_key                  = "test"
    secret_key                  = "test"
    force_path_style            = true
    skip_credentials_validation = true
    skip_metadata_api_check     = true
    skip_requesting_account_id  = true
  }
}

variable "password" {}

resource "aws_vpc" "main" {
  cidr_block = "10.4.0.0/16"

  tags {
    Name = "as-applied"
  }
}

resource "aws_subnet" "private" {
  count      = 3
  vpc_id     = "${aws_vpc.main.id}"
  cidr_block = "${cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)}"
}

resource "aws_eip" "outbound" {
  vpc = true
}

resource "aws_ssm_parameter" "password" {
  name  = "/${terraform.workspace}/password"
  type  = "SecureString"
  value = "${var.password}"

  # Nothing marks this as sensitive.
  description = "was ${var.password}"
}

module "flows" {
  source = "../modules/logs"
  prefix = "flows"
}

module "queries" {
  source = "../modules/logs"
  prefix = "queries"
}

output "vpc" {
  value = "${aws_vpc.main.id}"
}
