# Bare bools for the arguments that are strings in the schema. 0.11 sends "1" and "0", and later releases "true" and "false".
provider "aws" {
  region = "us-east-1"
}

locals {
  optimised = {
    "m5.large" = true
    "t2.small" = false
  }
}

variable "sizes" {
  default = ["m5.large", "t2.small"]
}

resource "aws_launch_template" "worker" {
  count         = 2
  name          = "worker-${count.index}"
  instance_type = "${var.sizes[count.index]}"
  ebs_optimized = "${lookup(local.optimised, var.sizes[count.index])}"

  block_device_mappings {
    device_name = "/dev/xvda"

    ebs {
      volume_size           = 20
      delete_on_termination = false
      encrypted             = true
    }
  }

  network_interfaces {
    associate_public_ip_address = true
  }
}

output "optimised" {
  value = "${join(",", aws_launch_template.worker.*.ebs_optimized)}"
}
