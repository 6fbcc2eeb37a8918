# From aws 4 to aws 5: EC2-Classic, which AWS has shut down, so these settings no longer do anything.

drop "provider" {
  argument = "skip_get_ec2_platforms"
  source   = "Version 5 upgrade guide: Provider Arguments"
}

drop "aws_vpc" "aws_default_vpc" {
  arguments = ["enable_classiclink", "enable_classiclink_dns_support"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_vpc" "aws_default_vpc" {
  attributes = ["enable_classiclink", "enable_classiclink_dns_support"]
  read       = false
  source     = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
  in        = "accepter"
  arguments = ["allow_classic_link_to_remote_vpc", "allow_vpc_to_remote_classic_link"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
  in        = "requester"
  arguments = ["allow_classic_link_to_remote_vpc", "allow_vpc_to_remote_classic_link"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_launch_configuration" {
  arguments = ["vpc_classic_link_id", "vpc_classic_link_security_groups"]
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_db_instance" "aws_elasticache_cluster" {
  argument = "security_group_names"
  source   = "Version 5 upgrade guide: EC2-Classic Retirement"
}

drop "aws_redshift_cluster" {
  argument = "cluster_security_groups"
  source   = "Version 5 upgrade guide: EC2-Classic Retirement"
}

report "aws_db_security_group" "aws_elasticache_security_group" "aws_redshift_security_group" {
  message = "This type served EC2-Classic, which AWS has shut down. Delete the resource and run `terraform state rm` on it. In a VPC, an aws_security_group does its job."
  source  = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_redshift_cluster" "data.aws_redshift_cluster" {
  attribute = "cluster_security_groups"
  read      = []
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}

reference "aws_db_instance" "aws_elasticache_cluster" "data.aws_elasticache_cluster" {
  attribute = "security_group_names"
  read      = []
  source    = "Version 5 upgrade guide: EC2-Classic Retirement"
}
