provider "aws" {
  region  = "us-east-1"
  version = "~> 2.7"
}

variable "classiclink" {
  default = false
}

variable "peer_cidr" {
  default = "10.9.0.0/16"
}

data "aws_availability_zones" "usable" {
  blacklisted_names = ["us-east-1e"]
}

data "aws_region" "here" {}

data "aws_caller_identity" "me" {}

resource "aws_vpc" "main" {
  cidr_block           = "10.8.0.0/16"
  enable_dns_hostnames = true
  enable_classiclink   = "${var.classiclink}"

  tags {
    Name = "shop"
  }
}

resource "aws_vpc" "peer" {
  cidr_block = "${var.peer_cidr}"
}

resource "aws_vpc_peering_connection" "peer" {
  vpc_id      = "${aws_vpc.main.id}"
  peer_vpc_id = "${aws_vpc.peer.id}"
  auto_accept = true
}

resource "aws_vpc_dhcp_options" "main" {
  domain_name         = "shop.internal"
  domain_name_servers = ["AmazonProvidedDNS"]
}

resource "aws_vpc_dhcp_options_association" "main" {
  vpc_id          = "${aws_vpc.main.id}"
  dhcp_options_id = "${aws_vpc_dhcp_options.main.id}"
}

resource "aws_subnet" "public" {
  count                   = 3
  vpc_id                  = "${aws_vpc.main.id}"
  cidr_block              = "${cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)}"
  availability_zone       = "${data.aws_availability_zones.usable.names[count.index]}"
  map_public_ip_on_launch = true

  tags {
    Tier = "public"
  }
}

resource "aws_subnet" "private" {
  vpc_id     = "${aws_vpc.main.id}"
  cidr_block = "10.8.100.0/24"
}

resource "aws_internet_gateway" "main" {
  vpc_id = "${aws_vpc.main.id}"
}

resource "aws_eip" "nat" {
  vpc = true
}

resource "aws_nat_gateway" "main" {
  allocation_id = "${aws_eip.nat.id}"
  subnet_id     = "${aws_subnet.public.0.id}"
}

resource "aws_route_table" "public" {
  vpc_id = "${aws_vpc.main.id}"

  route {
    cidr_block      = "0.0.0.0/0"
    ipv6_cidr_block = ""
    gateway_id      = "${aws_internet_gateway.main.id}"
  }
}

resource "aws_route_table" "private" {
  vpc_id = "${aws_vpc.main.id}"
}

resource "aws_route" "nat" {
  route_table_id         = "${aws_route_table.private.id}"
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = "${aws_nat_gateway.main.id}"
  gateway_id             = ""
}

resource "aws_route_table_association" "public" {
  count          = 3
  subnet_id      = "${element(aws_subnet.public.*.id, count.index)}"
  route_table_id = "${aws_route_table.public.id}"
}

resource "aws_network_acl" "private" {
  vpc_id     = "${aws_vpc.main.id}"
  subnet_ids = ["${aws_subnet.private.id}"]
}

resource "aws_network_acl_rule" "https" {
  network_acl_id = "${aws_network_acl.private.id}"
  rule_number    = 100
  protocol       = "tcp"
  rule_action    = "allow"
  cidr_block     = "${aws_vpc.main.cidr_block}"
  from_port      = 443
  to_port        = 443
}

resource "aws_vpc_endpoint" "s3" {
  vpc_id       = "${aws_vpc.main.id}"
  service_name = "com.amazonaws.${data.aws_region.here.name}.s3"
}

resource "aws_vpn_gateway" "office" {
  vpc_id = "${aws_vpc.main.id}"
}

resource "aws_customer_gateway" "office" {
  bgp_asn    = 65000
  ip_address = "198.51.100.7"
  type       = "ipsec.1"
}

resource "aws_cloudwatch_log_group" "flows" {
  name              = "/shop/flows"
  retention_in_days = 7
}

resource "aws_iam_role" "flows" {
  name               = "flows"
  assume_role_policy = "${data.aws_iam_policy_document.flows.json}"
}

data "aws_iam_policy_document" "flows" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["vpc-flow-logs.amazonaws.com"]
    }
  }
}

resource "aws_flow_log" "main" {
  vpc_id         = "${aws_vpc.main.id}"
  traffic_type   = "ALL"
  iam_role_arn   = "${aws_iam_role.flows.arn}"
  log_group_name = "${aws_cloudwatch_log_group.flows.name}"
}

resource "aws_route53_zone" "public" {
  name = "shop.example"
}

resource "aws_route53_record" "nat" {
  zone_id = "${aws_route53_zone.public.zone_id}"
  name    = "nat.${aws_route53_zone.public.name}"
  type    = "A"
  ttl     = 300
  records = ["${aws_eip.nat.public_ip}"]
}

output "vpc_id" {
  value = "${aws_vpc.main.id}"
}

output "zone_id" {
  value = "${aws_route53_zone.public.zone_id}"
}

output "domain" {
  value = "${aws_route53_zone.public.name}"
}

output "flow_logs" {
  value = "${aws_cloudwatch_log_group.flows.arn}"
}

output "summary" {
  value = <<EOF
account ${data.aws_caller_identity.me.account_id} in ${data.aws_region.here.name}
zones ${join(",", data.aws_availability_zones.usable.names)}
vpc ${aws_vpc.main.arn} ${aws_vpc.main.main_route_table_id} ${aws_vpc.main.default_security_group_id}
subnets ${join(",", aws_subnet.public.*.arn)}
nat ${aws_nat_gateway.main.id} ${aws_eip.nat.id} ${aws_eip.nat.public_ip} ${aws_route.nat.id}
peering ${aws_vpc_peering_connection.peer.id} ${aws_vpc_peering_connection.peer.accept_status}
dns ${aws_route53_record.nat.fqdn} ${join(",", aws_route53_zone.public.name_servers)}
flow ${aws_flow_log.main.log_group_name}
EOF
}
