terraform {
  required_version = ">= 1.0"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "vpc_id" {
  type = string
}

data "aws_subnets" "private" {
  filter {
    name   = "vpc-id"
    values = [var.vpc_id]
  }

  tags = { Tier = "private" }
}

resource "aws_instance" "node" {
  for_each      = toset(data.aws_subnets.private.ids)
  ami           = "ami-12345678"
  instance_type = "t3.micro"
  subnet_id     = each.value
}

resource "aws_db_subnet_group" "main" {
  subnet_ids = data.aws_subnets.private.ids
}
