# From aws 4 to aws 5: EC2-Classic, which AWS has shut down, so these settings no longer do anything.

drop "provider" {
  id       = "provider-skip-get-ec2-platforms"
  argument = "skip_get_ec2_platforms"
  source   = "Version 5 upgrade guide: Provider Arguments"
}

drop "aws_vpc" "aws_default_vpc" {
  id        = "vpc-enable-classiclink"
  arguments = ["enable_classiclink", "enable_classiclink_dns_support"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_vpc" "aws_default_vpc" {
  id         = "vpc-enable-classiclink-read"
  attributes = ["enable_classiclink", "enable_classiclink_dns_support"]
  read       = false
  source     = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
  id        = "vpc-peering-connection-allow-classic-link-to-remote-vpc"
  in        = "accepter"
  arguments = ["allow_classic_link_to_remote_vpc", "allow_vpc_to_remote_classic_link"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
  id        = "vpc-peering-connection-requester-allow-classic-link-to-remote-vpc"
  in        = "requester"
  arguments = ["allow_classic_link_to_remote_vpc", "allow_vpc_to_remote_classic_link"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_launch_configuration" {
  id        = "launch-configuration-vpc-classic-link-id"
  arguments = ["vpc_classic_link_id", "vpc_classic_link_security_groups"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_db_instance" "aws_elasticache_cluster" {
  id       = "db-instance-security-group-names"
  argument = "security_group_names"
  source   = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_redshift_cluster" {
  id       = "redshift-cluster-cluster-security-groups"
  argument = "cluster_security_groups"
  source   = "Version 5 upgrade guide: EC2-Classic Retirement"
}

report "aws_db_security_group" "aws_elasticache_security_group" "aws_redshift_security_group" {
  id      = "db-security-group"
  message = "This type served EC2-Classic, which AWS has shut down. Delete the resource and run `terraform state rm` on it. In a VPC, an aws_security_group does its job."
  source  = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_redshift_cluster" "data.aws_redshift_cluster" {
  id        = "redshift-cluster-cluster-security-groups-read"
  attribute = "cluster_security_groups"
  read      = []
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_db_instance" "aws_elasticache_cluster" "data.aws_elasticache_cluster" {
  id        = "db-instance-security-group-names-read"
  attribute = "security_group_names"
  read      = []
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}
