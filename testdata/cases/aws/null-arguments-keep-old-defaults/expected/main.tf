terraform {
  required_version = ">= 1.3"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "warehouses" {
  type = map(object({
    public    = optional(bool)
    encrypted = optional(bool, true)
  }))
}

variable "cores" {
  type    = number
  default = null
}

resource "aws_redshift_cluster" "warehouse" {
  for_each = var.warehouses

  cluster_identifier  = each.key
  node_type           = "ra3.xlplus"
  publicly_accessible = coalesce(each.value.public, true)
  encrypted           = each.value.encrypted
}

resource "aws_instance" "loader" {
  ami           = "ami-12345678"
  instance_type = "c5.xlarge"

  dynamic "cpu_options" {
    for_each = var.cores != null ? [1] : []

    content {
      core_count = var.cores
    }
  }
}
