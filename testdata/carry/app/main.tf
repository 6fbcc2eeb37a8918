# The files in env/ complete this block.
terraform {
  backend "s3" {
    bucket                      = "states"
    region                      = "us-east-1"
    endpoint                    = "MOCK_URL"
    dynamodb_endpoint           = "MOCK_URL"
    access_key                  = "test"
    secret_key                  = "test"
    force_path_style            = true
    skip_credentials_validation = true
    skip_metadata_api_check     = true
    skip_requesting_account_id  = true
  }
}

variable "size" {}
variable "network" {}

data "terraform_remote_state" "network" {
  backend   = "s3"
  workspace = "${var.network}"

  config {
    bucket                      = "states"
    key                         = "network.tfstate"
    region                      = "us-east-1"
    endpoint                    = "MOCK_URL"
    access_key                  = "test"
    secret_key                  = "test"
    force_path_style            = true
    skip_credentials_validation = true
    skip_metadata_api_check     = true
    skip_requesting_account_id  = true
  }
}

data "aws_subnet_ids" "private" {
  vpc_id = "${data.terraform_remote_state.network.vpc}"
}

data "template_file" "start" {
  template = "${file("${path.module}/files/start.sh")}"

  vars {
    log = "${module.2nd_logs.name}"
  }
}

# 0.11 put these into the subnets in the order of their hashes.
resource "aws_instance" "web" {
  count         = "${var.size}"
  ami           = "ami-12c6146b"
  instance_type = "t2.micro"
  subnet_id     = "${element(data.aws_subnet_ids.private.ids, count.index)}"
  user_data     = "${data.template_file.start.rendered}"
}

module "2nd_logs" {
  source = "../modules/logs"
  prefix = "web-${var.network}"
}

output "instances" {
  value = "${aws_instance.web.*.id}"
}
