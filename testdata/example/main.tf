terraform {
  required_version = "~> 0.11.7"
}

provider "aws" {
  region  = "${var.region}"
  version = "~> 2.70"
}

resource "aws_security_group" "web" {
  name = "web"

  ingress = [
    # Only the office may connect.
    {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = ["${var.office_ranges}"]
    },
  ]

  tags {
    Monitored = "${var.monitored}"
  }
}

module "workers" {
  source            = "modules/workers"
  size              = "${var.nodes / 2}"
  security_group_id = "${aws_security_group.web.id}"
}

output "addresses" {
  value = ["${module.workers.addresses}"]
}
