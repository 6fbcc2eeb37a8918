# azurerm, from 2 to 3: the provider, compute, networks and storage.

drop "provider" {
  id        = "provider-skip-credentials-validation"
  arguments = ["skip_credentials_validation", "use_msal"]
  source    = "3.0 upgrade guide: Switching to MSAL"
}

drop "provider" {
  id        = "provider-network"
  in        = "features"
  arguments = ["network"]
  source    = "schema"
}

reshape "provider" {
  id   = "provider-resource-group-deletion"
  in   = "features"
  when = old.resource_group == null
  write {
    resource_group {
      prevent_deletion_if_contains_resources = false
    }
  }
  source = "3.0 upgrade guide: Behavioural updates"
}

# Compute
rename "azurerm_managed_disk" "azurerm_dedicated_host_group" {
  id     = "managed-disk-zones"
  names  = { zones = "zone" }
  value  = one(it)
  read   = compact([it])
  source = "3.0 upgrade guide: azurerm_managed_disk"
}

rename "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  id = "linux-virtual-machine-scale-set-disk-iops-read-write"
  in = "data_disk"
  names = {
    disk_iops_read_write = "ultra_ssd_disk_iops_read_write"
    disk_mbps_read_write = "ultra_ssd_disk_mbps_read_write"
  }
  source = "3.0 upgrade guide: azurerm_linux_virtual_machine_scale_set"
}

rename "azurerm_batch_pool" {
  id = "batch-pool-environment"
  in = "start_task"
  names = {
    environment          = "common_environment_properties"
    max_task_retry_count = "task_retry_maximum"
  }
  source = "3.0 upgrade guide: azurerm_batch_pool"
}

default "azurerm_batch_account" {
  id       = "batch-account-storage-account-authentication-mode"
  when     = old.storage_account_id != null
  argument = "storage_account_authentication_mode"
  value    = "StorageKeys"
  source   = "terraform validate with azurerm 4"
}

# Networks
rename "azurerm_subnet" {
  id     = "subnet-address-prefix"
  names  = { address_prefix = "address_prefixes" }
  value  = [it]
  read   = it[0]
  source = "3.0 upgrade guide: azurerm_subnet"
}

drop "azurerm_virtual_network" {
  id        = "virtual-network-vm-protection-enabled"
  arguments = ["vm_protection_enabled"]
  source    = "3.0 upgrade guide: azurerm_virtual_network"
}

drop "azurerm_virtual_wan" {
  id        = "virtual-wan-allow-vnet-to-vnet-traffic"
  arguments = ["allow_vnet_to_vnet_traffic"]
  source    = "3.0 upgrade guide: azurerm_virtual_wan"
}

drop "azurerm_lb_backend_address_pool" "azurerm_lb_probe" "azurerm_lb_rule" "azurerm_lb_outbound_rule" "data.azurerm_lb_rule" {
  id        = "lb-backend-address-pool-resource-group-name"
  arguments = ["resource_group_name"]
  source    = "3.0 upgrade guide: azurerm_lb_backend_address_pool"
}

rename "azurerm_lb_rule" {
  id     = "lb-rule-backend-address-pool-id"
  names  = { backend_address_pool_id = "backend_address_pool_ids" }
  value  = [it]
  read   = it[0]
  source = "3.0 upgrade guide: azurerm_lb_rule"
}

report "azurerm_lb_backend_address_pool" {
  id       = "lb-backend-address-pool-backend-address"
  argument = "backend_address"
  message  = "This block had no effect. Remove it; an azurerm_lb_backend_address_pool_address adds an address."
  source   = "3.0 upgrade guide: azurerm_lb_backend_address_pool"
}

rename "azurerm_public_ip" "azurerm_public_ip_prefix" {
  id     = "public-ip-availability-zone"
  names  = { availability_zone = "zones" }
  value  = it == "No-Zone" ? null : it == "Zone-Redundant" ? ["1", "2", "3"] : [it]
  source = "3.0 upgrade guide: azurerm_public_ip"
}

rename "azurerm_lb" {
  id     = "lb-availability-zone"
  in     = "frontend_ip_configuration"
  names  = { availability_zone = "zones" }
  value  = it == "No-Zone" ? null : it == "Zone-Redundant" ? ["1", "2", "3"] : [it]
  source = "3.0 upgrade guide: azurerm_lb"
}

# Azure spread a Standard address over the zones unasked. Zones that are not written now count as
# a change, which replaces the address.
ignore "azurerm_public_ip" {
  id        = "public-ip-zones"
  when      = old.sku != null && lower(old.sku) == "standard" && old.zones == null && old.availability_zone == null
  arguments = ["zones"]
  message   = "A Standard address with no zones was spread over all of them, and is now replaced. Write the zones that terraform state show gives, or add zones to ignore_changes."
  source    = "3.0 upgrade guide: Behavioural updates"
}

ignore "azurerm_public_ip_prefix" {
  id        = "public-ip-prefix-zones"
  when      = old.zones == null && old.availability_zone == null
  arguments = ["zones"]
  source    = "3.0 upgrade guide: Behavioural updates"
}

report "azurerm_lb" {
  id       = "lb-subnet-id"
  in       = "frontend_ip_configuration"
  when     = top.sku != null && lower(top.sku) == "standard" && old.zones == null && old.availability_zone == null
  argument = "subnet_id"
  message  = "A Standard address with no zones was spread over all of them, and is now replaced. Write the zones that terraform state show gives, or add zones to ignore_changes."
  source   = "3.0 upgrade guide: Behavioural updates"
}

default "azurerm_firewall" {
  id       = "firewall-sku-name"
  when     = old.virtual_hub == null
  argument = "sku_name"
  value    = "AZFW_VNet"
  source   = "3.0 upgrade guide: azurerm_firewall"
}

default "azurerm_firewall" {
  id       = "firewall-sku-tier"
  argument = "sku_tier"
  value    = "Standard"
  source   = "3.0 upgrade guide: azurerm_firewall"
}

report "azurerm_nat_gateway" {
  id        = "nat-gateway-public-ip-address-ids"
  arguments = ["public_ip_address_ids", "public_ip_prefix_ids"]
  message   = "Import an azurerm_nat_gateway_public_ip_association, or _public_ip_prefix_association, for each id, and remove this argument."
  source    = "3.0 upgrade guide: azurerm_nat_gateway"
}

default "azurerm_application_gateway" {
  id       = "application-gateway-status-code"
  in       = "probe.match"
  argument = "status_code"
  value    = ["200-399"]
  source   = "3.0 upgrade guide: azurerm_application_gateway"
}

default "azurerm_application_gateway" {
  id       = "application-gateway-type"
  in       = "identity"
  argument = "type"
  value    = "UserAssigned"
  source   = "Source of 2.60.0: azurerm_application_gateway"
}

report "azurerm_application_gateway" {
  id      = "application-gateway-priority"
  since   = "3.6"
  in      = "request_routing_rule"
  when    = old.priority == null && endswith(lower(top.sku.tier), "_v2")
  message = "Each rule of a v2 gateway now needs a priority. Write the one that Azure has given it, or the order of the rules changes."
  source  = "Documentation of 4.74.0: azurerm_application_gateway"
}

# These lists became sets, whose order is known only where there is one element.
reference "azurerm_application_gateway" {
  id        = "application-gateway-backend-address-pool"
  when      = length(top.backend_address_pool) == 1
  attribute = "backend_address_pool"
  read      = tolist(new.backend_address_pool)
  only      = "indexed"
  source    = "3.0 upgrade guide: Behavioural updates"
}

reference "azurerm_application_gateway" {
  id        = "application-gateway-backend-http-settings"
  when      = length(top.backend_http_settings) == 1
  attribute = "backend_http_settings"
  read      = tolist(new.backend_http_settings)
  only      = "indexed"
  source    = "3.0 upgrade guide: Behavioural updates"
}

reference "azurerm_application_gateway" {
  id        = "application-gateway-http-listener"
  when      = length(top.http_listener) == 1
  attribute = "http_listener"
  read      = tolist(new.http_listener)
  only      = "indexed"
  source    = "3.0 upgrade guide: Behavioural updates"
}

reference "azurerm_application_gateway" {
  id        = "application-gateway-probe"
  when      = length(top.probe) == 1
  attribute = "probe"
  read      = tolist(new.probe)
  only      = "indexed"
  source    = "3.0 upgrade guide: Behavioural updates"
}

reference "azurerm_application_gateway" {
  id        = "application-gateway-ssl-certificate"
  when      = length(top.ssl_certificate) == 1
  attribute = "ssl_certificate"
  read      = tolist(new.ssl_certificate)
  only      = "indexed"
  source    = "3.0 upgrade guide: Behavioural updates"
}

drop "azurerm_virtual_network_gateway" {
  id        = "virtual-network-gateway-peering-address"
  in        = "bgp_settings"
  arguments = ["peering_address"]
  source    = "3.0 upgrade guide: azurerm_virtual_network_gateway"
}

report "azurerm_network_watcher_flow_log" {
  id      = "network-watcher-flow-log-name"
  when    = old.name == null
  message = "name is now required, and another name replaces the log. Copy it from terraform state show."
  source  = "3.0 upgrade guide: azurerm_network_watcher_flow_log"
}

replace_type "azurerm_packet_capture" {
  id       = "packet-capture-to-network-packet-capture"
  new_type = "azurerm_network_packet_capture"
  state    = "import"
  source   = "3.0 upgrade guide: azurerm_packet_capture"
}

drop "azurerm_frontdoor" {
  id        = "frontdoor-location"
  arguments = ["location"]
  source    = "3.0 upgrade guide: azurerm_frontdoor"
}

reshape "azurerm_frontdoor" {
  id   = "frontdoor-enforce-backend-pools-certificate-name-check"
  take = ["enforce_backend_pools_certificate_name_check", "backend_pools_send_receive_timeout_seconds"]
  write {
    backend_pool_settings {
      enforce_backend_pools_certificate_name_check = old.enforce_backend_pools_certificate_name_check
      backend_pools_send_receive_timeout_seconds   = coalesce(old.backend_pools_send_receive_timeout_seconds, 60)
    }
  }
  source = "3.0 upgrade guide: azurerm_frontdoor"
}

reference "azurerm_cdn_endpoint" {
  id        = "cdn-endpoint-host-name"
  attribute = "host_name"
  read      = new.fqdn
  source    = "3.0 upgrade guide: azurerm_cdn_endpoint"
}

# These took "" for "not set", and now refuse it.
unset "azurerm_network_interface" {
  id        = "network-interface-public-ip-address-id"
  in        = "ip_configuration"
  arguments = ["public_ip_address_id"]
  source    = "terraform validate with azurerm 3"
}

unset "azurerm_lb" {
  id        = "lb-public-ip-address-id"
  in        = "frontend_ip_configuration"
  arguments = ["public_ip_address_id", "public_ip_prefix_id", "subnet_id"]
  source    = "terraform validate with azurerm 3"
}

unset "azurerm_virtual_network_gateway" {
  id        = "virtual-network-gateway-default-local-network-gateway-id"
  arguments = ["default_local_network_gateway_id"]
  source    = "terraform validate with azurerm 3"
}

unset "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-express-route-circuit-id"
  arguments = ["express_route_circuit_id", "local_network_gateway_id", "peer_virtual_network_gateway_id"]
  source    = "terraform validate with azurerm 3"
}

# Each kind of Traffic Manager endpoint is now a type.
replace_type "azurerm_traffic_manager_endpoint" {
  id       = "traffic-manager-endpoint-to-traffic-manager-azure-endpoint"
  when     = old.type == "azureEndpoints"
  new_type = "azurerm_traffic_manager_azure_endpoint"
  state    = "import"
  take     = ["type"]
  message  = "Write an azurerm_traffic_manager_azure_endpoint, _external_endpoint or _nested_endpoint, as type says; run terraform state rm on the old address, and import the new."
  source   = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

replace_type "azurerm_traffic_manager_endpoint" {
  id       = "traffic-manager-endpoint-to-traffic-manager-external-endpoint"
  when     = old.type == "externalEndpoints"
  new_type = "azurerm_traffic_manager_external_endpoint"
  state    = "import"
  take     = ["type"]
  message  = "Write an azurerm_traffic_manager_azure_endpoint, _external_endpoint or _nested_endpoint, as type says; run terraform state rm on the old address, and import the new."
  source   = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

replace_type "azurerm_traffic_manager_endpoint" {
  id       = "traffic-manager-endpoint-to-traffic-manager-nested-endpoint"
  when     = old.type == "nestedEndpoints"
  new_type = "azurerm_traffic_manager_nested_endpoint"
  state    = "import"
  take     = ["type"]
  message  = "Write an azurerm_traffic_manager_azure_endpoint, _external_endpoint or _nested_endpoint, as type says; run terraform state rm on the old address, and import the new."
  source   = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

reshape "azurerm_traffic_manager_endpoint" {
  id   = "traffic-manager-endpoint-profile-name"
  take = ["profile_name", "resource_group_name"]
  write {
    profile_id = attribute_of(old.profile_name, "azurerm_traffic_manager_profile.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

reshape "azurerm_traffic_manager_endpoint" {
  id   = "traffic-manager-endpoint-profile-name-reshape"
  take = ["profile_name", "resource_group_name"]
  write {
    profile_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${old.profile_name}"
  }
  source = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

rename "azurerm_traffic_manager_endpoint" {
  id     = "traffic-manager-endpoint-endpoint-status"
  names  = { endpoint_status = "enabled" }
  value  = lower(it) == "enabled"
  read   = it ? "Enabled" : "Disabled"
  source = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

rename "azurerm_traffic_manager_endpoint" {
  id     = "traffic-manager-endpoint-min-child-endpoints"
  names  = { min_child_endpoints = "minimum_child_endpoints" }
  source = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

drop "azurerm_traffic_manager_endpoint" {
  id        = "traffic-manager-endpoint-target"
  when      = old.type == "azureEndpoints"
  arguments = ["target"]
  source    = "3.0 upgrade guide: azurerm_traffic_manager_endpoint"
}

report "azurerm_application_gateway" {
  id      = "application-gateway-match"
  in      = "probe"
  when    = old.match == null
  message = "A probe's match is no longer left to Azure. If the plan removes one, write the block that it shows."
  source  = "Source of 1.44.0 and 3.117.0: azurerm_application_gateway"
}

# Storage
default "azurerm_storage_account" {
  id       = "storage-account-min-tls-version"
  argument = "min_tls_version"
  value    = "TLS1_0"
  source   = "3.0 upgrade guide: azurerm_storage_account"
}

rename "azurerm_storage_account" "data.azurerm_storage_account" {
  id     = "storage-account-allow-blob-public-access-rename"
  names  = { allow_blob_public_access = "allow_nested_items_to_be_public" }
  source = "3.0 upgrade guide: azurerm_storage_account"
}

default "azurerm_storage_account" {
  id       = "storage-account-allow-nested-items-to-be-public"
  when     = old.allow_blob_public_access == null
  argument = "allow_nested_items_to_be_public"
  value    = false
  source   = "3.0 upgrade guide: Behavioural updates"
}

reshape "azurerm_storage_account_network_rules" {
  id   = "storage-account-network-rules-storage-account-name"
  take = ["storage_account_name", "resource_group_name"]
  write {
    storage_account_id = attribute_of(old.storage_account_name, "azurerm_storage_account.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_storage_account_network_rules"
}

reshape "azurerm_storage_account_network_rules" {
  id   = "storage-account-network-rules-storage-account-name-reshape"
  take = ["storage_account_name", "resource_group_name"]
  write {
    storage_account_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Storage/storageAccounts/${old.storage_account_name}"
  }
  source = "3.0 upgrade guide: azurerm_storage_account_network_rules"
}

default "azurerm_storage_share" {
  id       = "storage-share-quota"
  argument = "quota"
  value    = 5120
  source   = "3.0 upgrade guide: Behavioural updates"
}

default "data.azurerm_storage_account_sas" {
  id       = "data-storage-account-sas-tag"
  in       = "permissions"
  argument = "tag"
  value    = false
  source   = "schema"
}

default "data.azurerm_storage_account_sas" {
  id       = "data-storage-account-sas-filter"
  in       = "permissions"
  argument = "filter"
  value    = false
  source   = "schema"
}

drop "azurerm_backup_policy_vm" "azurerm_backup_policy_file_share" "azurerm_backup_protected_vm" "azurerm_netapp_snapshot" {
  id        = "backup-policy-vm-tags"
  arguments = ["tags"]
  source    = "3.0 upgrade guide: azurerm_backup_policy_vm"
}

report "azurerm_netapp_volume" {
  id        = "netapp-volume-cifs-enabled"
  in        = "export_policy_rule"
  arguments = ["cifs_enabled", "nfsv3_enabled", "nfsv4_enabled"]
  message   = "Write the protocols that are on as protocols_enabled = [\"NFSv3\"]."
  source    = "3.0 upgrade guide: azurerm_netapp_volume"
}

report "azurerm_data_lake_store" "azurerm_data_lake_store_file" "azurerm_data_lake_store_firewall_rule" "azurerm_data_lake_analytics_account" "azurerm_data_lake_analytics_firewall_rule" {
  id      = "data-lake-store"
  message = "Azure has retired Data Lake Gen1. Move the data to a storage account with is_hns_enabled, and run terraform state rm on this before the upgrade."
  source  = "3.0 upgrade guide: azurerm_data_lake_store"
}

report "azurerm_dns_zone" {
  id      = "dns-zone-id-in-lower-case"
  since   = "2.50"
  message = "A zone that a release before 2.50 stored has \"dnszones\" in its id, which later ones cannot read, so every plan fails. Run terraform state rm on it, and import it by the same id with \"dnsZones\"."
  source  = "Source of 4.74.0: dns/migration; observed with 1.44 and 4.74"
}

# A machine takes the zone of its scale set, and would be replaced for it.
ignore "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
  id       = "machine-zone-of-scale-set"
  when     = old.zone == null
  unless   = old.virtual_machine_scale_set_id == null
  argument = "zone"
  source   = "The sweep"
}
