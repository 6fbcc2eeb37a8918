provider "aws" {
  region = "eu-west-1"
}

resource "aws_route" "out" {
  route_table_id         = "rtb-12345678"
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = "nat-12345678"
}

resource "aws_security_group_rule" "office" {
  type              = "ingress"
  security_group_id = "sg-12345678"
  protocol          = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_blocks       = ["192.0.2.0/24"]
}

resource "aws_instance" "web" {
  ami           = "ami-12345678"
  instance_type = "t2.micro"
}

resource "aws_launch_template" "web" {
  ebs_optimized = "true"
}
