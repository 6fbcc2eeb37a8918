variable "size" {}

variable "security_group_id" {}

data "template_file" "boot" {
  template = "${file("${path.module}/boot.tpl")}"

  vars {
    peers = "${var.size}"
  }
}

resource "aws_instance" "worker" {
  count                  = "${var.size}"
  ami                    = "ami-0e0e0e0e"
  instance_type          = "t3.small"
  user_data              = "${data.template_file.boot.rendered}"
  vpc_security_group_ids = ["${var.security_group_id}"]
}

output "addresses" {
  value = "${aws_instance.worker.*.private_ip}"
}
