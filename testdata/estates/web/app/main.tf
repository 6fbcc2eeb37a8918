provider "aws" {
  region  = "us-east-1"
  version = "~> 2.7"
}

variable "bastion_ip" {
  description = "Empty to let AWS choose"
  default     = ""
}

data "terraform_remote_state" "network" {
  backend = "local"

  config {
    path = "../network/terraform.tfstate"
  }
}

data "aws_subnet_ids" "public" {
  vpc_id = "${data.terraform_remote_state.network.vpc_id}"

  tags {
    Tier = "public"
  }
}

data "aws_route53_zone" "public" {
  zone_id = "${data.terraform_remote_state.network.zone_id}"
}

data "aws_ami" "linux" {
  most_recent = true
  owners      = ["amazon"]

  filter {
    name   = "name"
    values = ["amzn2-ami-hvm-*-x86_64-gp2"]
  }
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = "${data.terraform_remote_state.network.vpc_id}"
}

resource "aws_security_group_rule" "https" {
  type              = "ingress"
  security_group_id = "${aws_security_group.web.id}"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["0.0.0.0/0"]
}

resource "aws_iam_role" "web" {
  name = "web"

  assume_role_policy = <<EOF
{"Version": "2012-10-17", "Statement": [
  {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}
EOF
}

resource "aws_iam_role_policy" "logs" {
  name = "logs"
  role = "${aws_iam_role.web.id}"

  policy = <<EOF
{"Version": "2012-10-17", "Statement": [
  {"Effect": "Allow", "Action": "logs:PutLogEvents", "Resource": "${data.terraform_remote_state.network.flow_logs}"}]}
EOF
}

resource "aws_iam_instance_profile" "web" {
  name  = "web"
  roles = ["${aws_iam_role.web.name}"]
}

resource "aws_instance" "bastion" {
  ami           = "${data.aws_ami.linux.id}"
  instance_type = "t2.micro"
  subnet_id     = "${element(sort(data.aws_subnet_ids.public.ids), 0)}"
  private_ip    = "${var.bastion_ip}"
  user_data     = "#!/bin/sh\nhostname bastion.${data.aws_route53_zone.public.name}\n"

  tags {
    Name = "bastion"
  }
}

data "template_cloudinit_config" "relay" {
  part {
    content = "#!/bin/sh\nsysctl net.ipv4.ip_forward=1\n"
  }
}

resource "aws_instance" "relay" {
  count             = 1
  ami               = "${data.aws_ami.linux.id}"
  instance_type     = "t2.micro"
  subnet_id         = "${aws_instance.bastion.subnet_id}"
  source_dest_check = false
  user_data         = "${data.template_cloudinit_config.relay.rendered}"
}

resource "aws_instance" "encoded" {
  ami           = "${data.aws_ami.linux.id}"
  instance_type = "t2.micro"
  subnet_id     = "${aws_instance.bastion.subnet_id}"
  user_data     = "${base64encode("#!/bin/sh\\necho up")}"
}

resource "aws_ebs_volume" "scratch" {
  availability_zone = "${aws_instance.bastion.availability_zone}"
  size              = 8
}

resource "aws_volume_attachment" "scratch" {
  device_name = "/dev/sdh"
  volume_id   = "${aws_ebs_volume.scratch.id}"
  instance_id = "${aws_instance.bastion.id}"
}

resource "aws_network_interface" "spare" {
  subnet_id       = "${aws_instance.bastion.subnet_id}"
  security_groups = ["${aws_security_group.web.id}"]
}

resource "aws_launch_template" "batch" {
  name          = "batch"
  image_id      = "${data.aws_ami.linux.id}"
  instance_type = "t2.small"

  network_interfaces {
    security_groups = ["${aws_security_group.web.id}"]
  }
}

module "cluster" {
  source   = "./cluster"
  image_id = "${data.aws_ami.linux.id}"
  profile  = "${aws_iam_instance_profile.web.name}"
  subnets  = "${data.aws_subnet_ids.public.ids}"
  vpc_id   = "${data.terraform_remote_state.network.vpc_id}"
  domain   = "${data.terraform_remote_state.network.domain}"
  firewall = "${aws_security_group.web.id}"

  tags = [
    {
      key                 = "Team"
      value               = "shop"
      propagate_at_launch = true
    },
  ]
}

resource "aws_acm_certificate" "www" {
  domain_name       = "www.shop.example"
  validation_method = "DNS"
}

resource "aws_route53_record" "validation" {
  zone_id = "${data.aws_route53_zone.public.zone_id}"
  name    = "${aws_acm_certificate.www.domain_validation_options.0.resource_record_name}"
  type    = "${aws_acm_certificate.www.domain_validation_options.0.resource_record_type}"
  records = ["${aws_acm_certificate.www.domain_validation_options.0.resource_record_value}"]
  ttl     = 60
}

resource "aws_route53_record" "www" {
  zone_id = "${data.aws_route53_zone.public.zone_id}"
  name    = "www.${data.aws_route53_zone.public.name}"
  type    = "A"

  alias {
    name                   = "${module.cluster.dns_name}"
    zone_id                = "${module.cluster.zone_id}"
    evaluate_target_health = false
  }
}

output "summary" {
  value = <<EOF
bastion ${aws_instance.bastion.arn} ${aws_instance.bastion.private_ip} ${aws_instance.bastion.primary_network_interface_id}
profile ${aws_iam_instance_profile.web.arn} ${aws_iam_role.web.unique_id} ${aws_iam_role_policy.logs.id}
firewall ${aws_security_group.web.arn} ${aws_security_group_rule.https.id}
template ${aws_launch_template.batch.id} ${aws_launch_template.batch.latest_version}
site ${aws_route53_record.www.fqdn} ${aws_acm_certificate.www.id} ${data.aws_route53_zone.public.name}
cluster ${module.cluster.summary}
EOF
}
