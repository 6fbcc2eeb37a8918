# From aws 3 to aws 4: data sources that gave a set, which is sorted, and now give a list in the order of the API.

reference "data.aws_vpcs" "data.aws_route_tables" "data.aws_network_acls" "data.aws_network_interfaces" "data.aws_ebs_volumes" "data.aws_vpc_peering_connections" {
  id        = "data-vpcs-ids"
  attribute = "ids"
  read      = toset(new.ids)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "Changelog 4.0.0"
}

reference "data.aws_cognito_user_pools" "data.aws_efs_access_points" "data.aws_ec2_transit_gateway_route_tables" {
  id        = "data-cognito-user-pools-ids"
  attribute = "ids"
  read      = toset(new.ids)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "Changelog 4.0.0"
}

reference "data.aws_ec2_local_gateways" "data.aws_ec2_local_gateway_route_tables" "data.aws_ec2_local_gateway_virtual_interface_groups" {
  id        = "data-ec2-local-gateways-ids"
  attribute = "ids"
  read      = toset(new.ids)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "Changelog 4.0.0"
}

reference "data.aws_cognito_user_pools" "data.aws_efs_access_points" "data.aws_ssoadmin_instances" {
  id        = "data-cognito-user-pools-arns"
  attribute = "arns"
  read      = toset(new.arns)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "Changelog 4.0.0"
}

reference "data.aws_db_event_categories" {
  id        = "data-db-event-categories-event-categories"
  attribute = "event_categories"
  read      = toset(new.event_categories)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "schema"
}

reference "data.aws_ec2_coip_pools" {
  id        = "data-ec2-coip-pools-pool-ids"
  attribute = "pool_ids"
  read      = toset(new.pool_ids)
  same_in   = ["sets", length(it), sort(it), toset(it)]
  source    = "Changelog 4.0.0"
}
