# azurerm, from 1 to 2: the provider, compute, networks and storage.

default "provider" {
  id     = "provider-features"
  block  = "features"
  source = "2.0 upgrade guide: Pinning your Provider Version"
}

report "provider" {
  id      = "provider"
  message = "A resource without tags now loses the tags that it was given elsewhere, as by a policy. If the plan removes some, write them or add tags to ignore_changes."
  source  = "Source of 1.44.0 and 2.0.0: the schema of tags"
}

reference "data.azurerm_client_config" {
  id        = "data-client-config-service-principal-object-id"
  attribute = "service_principal_object_id"
  read      = new.object_id
  source    = "2.0 upgrade guide: data source azurerm_client_config"
}

reference "data.azurerm_client_config" {
  id        = "data-client-config-service-principal-application-id"
  attribute = "service_principal_application_id"
  read      = new.client_id
  source    = "2.0 upgrade guide: data source azurerm_client_config"
}

replace_type "data.azurerm_builtin_role_definition" {
  id       = "data-builtin-role-definition-to-role-definition"
  new_type = "azurerm_role_definition"
  source   = "schema"
}

respell "data.azurerm_role_definition" "data.azurerm_builtin_role_definition" {
  id        = "data-role-definition-name"
  arguments = ["name"]
  map = {
    VirtualMachineContributor = "Virtual Machine Contributor"
  }
  source = "2.0 upgrade guide: data source azurerm_role_definition"
}

# `id` now ends in "|" and the scope, and a role assignment that is given it would be replaced, and then refused.
reference "azurerm_role_definition" {
  id        = "role-definition-id"
  since     = "2.27"
  attribute = "id"
  read      = new.role_definition_resource_id
  source    = "The provider's bug reports on 2.27.0 and 2.28.0"
}

report "azurerm_azuread_application" "azurerm_azuread_service_principal" "azurerm_azuread_service_principal_password" {
  id      = "azuread-application"
  message = "This type moved to the azuread provider. Drop \"azurerm_\" from its name, run terraform state rm on the old address, and import the new."
  source  = "2.0 upgrade guide: azurerm_azuread_application"
}

report "data.azurerm_azuread_application" "data.azurerm_azuread_service_principal" {
  id      = "data-azuread-application"
  message = "This data source moved to the azuread provider. Drop \"azurerm_\" from its name."
  source  = "2.0 upgrade guide: data source azurerm_azuread_application"
}

# Compute
default "azurerm_availability_set" {
  id       = "availability-set-managed"
  argument = "managed"
  value    = false
  source   = "2.0 upgrade guide: azurerm_availability_set"
}

reshape "azurerm_virtual_machine_extension" {
  id   = "virtual-machine-extension-virtual-machine-name"
  when = old.virtual_machine_id == null
  take = ["virtual_machine_name", "resource_group_name"]
  write {
    virtual_machine_id = attribute_of(old.virtual_machine_name, "azurerm_virtual_machine.name", "id")
  }
  source = "2.0 upgrade guide: azurerm_virtual_machine_extension"
}

reshape "azurerm_virtual_machine_extension" {
  id   = "virtual-machine-extension-virtual-machine-name-reshape"
  when = old.virtual_machine_id == null
  take = ["virtual_machine_name", "resource_group_name"]
  write {
    virtual_machine_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Compute/virtualMachines/${old.virtual_machine_name}"
  }
  source = "2.0 upgrade guide: azurerm_virtual_machine_extension"
}

drop "azurerm_virtual_machine_extension" {
  id        = "virtual-machine-extension-location"
  arguments = ["location"]
  source    = "2.0 upgrade guide: azurerm_virtual_machine_extension"
}

drop "azurerm_virtual_machine_extension" {
  id        = "virtual-machine-extension-resource-group-name"
  when      = old.virtual_machine_id != null
  arguments = ["resource_group_name", "virtual_machine_name"]
  source    = "2.0 upgrade guide: azurerm_virtual_machine_extension"
}

unset "azurerm_managed_disk" {
  id        = "managed-disk-disk-size-gb"
  arguments = ["disk_size_gb", "disk_iops_read_write", "disk_mbps_read_write"]
  unset_by  = [0, "0"]
  source    = "2.0 upgrade guide: azurerm_managed_disk"
}

# Early releases let this be left out. An only address is the primary one, and of several it is not known.
default "azurerm_virtual_machine_scale_set" {
  id       = "virtual-machine-scale-set-primary"
  in       = "network_profile.ip_configuration"
  when     = length(top.network_profile.ip_configuration) == 1
  argument = "primary"
  value    = true
  message  = "primary is now required. Write true for the first address of each network_profile, and false for the others."
  source   = "schema"
}

replace_type "azurerm_autoscale_setting" {
  id       = "autoscale-setting-to-monitor-autoscale-setting"
  new_type = "azurerm_monitor_autoscale_setting"
  state    = "import"
  source   = "schema"
}

report "azurerm_metric_alertrule" "azurerm_monitor_metric_alertrule" {
  id      = "metric-alertrule"
  message = "Azure has retired classic alert rules. Write an azurerm_monitor_metric_alert, and run terraform state rm on this one before the upgrade."
  source  = "2.0 upgrade guide: azurerm_metric_alertrule"
}

# Networks. A security group, route table or backend pool that is named inline becomes an
# association resource, by a rule of its own.
rename "azurerm_public_ip" {
  id     = "public-ip-public-ip-address-allocation"
  names  = { public_ip_address_allocation = "allocation_method" }
  source = "2.0 upgrade guide: azurerm_public_ip"
}

respell "azurerm_public_ip" {
  id        = "public-ip-public-ip-address-allocation-respell"
  arguments = ["public_ip_address_allocation"]
  spellings = ["Static", "Dynamic"]
  source    = "2.0 upgrade guide: azurerm_public_ip"
}

drop "azurerm_lb_backend_address_pool" "azurerm_lb_nat_pool" "azurerm_lb_nat_rule" "azurerm_lb_probe" "azurerm_lb_rule" {
  id        = "lb-backend-address-pool-location"
  arguments = ["location"]
  source    = "2.0 upgrade guide: azurerm_lb_backend_address_pool"
}

drop "azurerm_network_interface" {
  id        = "network-interface-internal-fqdn"
  arguments = ["internal_fqdn"]
  source    = "2.0 upgrade guide: azurerm_network_interface"
}

drop "azurerm_network_interface_application_security_group_association" {
  id        = "network-interface-application-security-group-association-ip-configuration-name"
  arguments = ["ip_configuration_name"]
  source    = "2.0 upgrade guide: azurerm_network_interface_application_security_group_association"
}

drop "azurerm_subnet" {
  id        = "subnet-ip-configurations"
  arguments = ["ip_configurations"]
  source    = "schema"
}

report "azurerm_subnet" {
  id      = "subnet-actions"
  in      = "delegation.service_delegation"
  when    = old.actions == null
  message = "Azure adds the actions of a delegation, and every plan now removes those that are not written. Copy actions from terraform state show."
  source  = "Source of 1.44.0 and 2.99.0, and documentation of 4.74.0: azurerm_subnet"
}

reference "data.azurerm_virtual_network" {
  id        = "data-virtual-network-address-spaces"
  attribute = "address_spaces"
  read      = new.address_space
  source    = "2.0 upgrade guide: data source azurerm_virtual_network"
}

default "azurerm_virtual_network_peering" {
  id       = "virtual-network-peering-allow-virtual-network-access"
  argument = "allow_virtual_network_access"
  value    = false
  source   = "2.0 upgrade guide: azurerm_virtual_network_peering"
}

rename "azurerm_firewall" {
  id     = "firewall-internal-public-ip-address-id"
  in     = "ip_configuration"
  names  = { internal_public_ip_address_id = "public_ip_address_id" }
  source = "2.0 upgrade guide: azurerm_firewall"
}

drop "azurerm_virtual_wan" {
  id        = "virtual-wan-security-provider-name"
  arguments = ["security_provider_name"]
  source    = "2.0 upgrade guide: azurerm_virtual_wan"
}

rename "azurerm_application_gateway" {
  id = "application-gateway-fqdn-list"
  in = "backend_address_pool"
  names = {
    fqdn_list       = "fqdns"
    ip_address_list = "ip_addresses"
  }
  source = "2.0 upgrade guide: azurerm_application_gateway"
}

reshape "azurerm_application_gateway" {
  id   = "application-gateway-disabled-ssl-protocols"
  take = ["disabled_ssl_protocols"]
  write {
    ssl_policy {
      disabled_protocols = old.disabled_ssl_protocols
    }
  }
  source = "2.0 upgrade guide: azurerm_application_gateway"
}

default "azurerm_application_gateway" {
  id       = "application-gateway-body"
  in       = "probe.match"
  argument = "body"
  value    = "*"
  source   = "2.0 upgrade guide: azurerm_application_gateway"
}

default "azurerm_frontdoor" {
  id       = "frontdoor-cache-enabled"
  in       = "routing_rule.forwarding_configuration"
  argument = "cache_enabled"
  value    = true
  source   = "2.0 upgrade guide: azurerm_frontdoor"
}

default "azurerm_frontdoor" {
  id       = "frontdoor-cache-query-parameter-strip-directive"
  in       = "routing_rule.forwarding_configuration"
  argument = "cache_query_parameter_strip_directive"
  value    = "StripNone"
  source   = "2.0 upgrade guide: azurerm_frontdoor"
}

default "azurerm_frontdoor" {
  id       = "frontdoor-forwarding-protocol"
  in       = "routing_rule.forwarding_configuration"
  argument = "forwarding_protocol"
  value    = "MatchRequest"
  source   = "2.0 upgrade guide: azurerm_frontdoor"
}

report "azurerm_frontdoor" {
  id        = "frontdoor-custom-https-provisioning-enabled"
  in        = "frontend_endpoint"
  arguments = ["custom_https_provisioning_enabled", "custom_https_configuration"]
  message   = "Remove this, and manage HTTPS with an azurerm_frontdoor_custom_https_configuration."
  source    = "schema"
}

replace_type "azurerm_ddos_protection_plan" {
  id       = "ddos-protection-plan-to-network-ddos-protection-plan"
  new_type = "azurerm_network_ddos_protection_plan"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_ddos_protection_plan"
}

replace_type "azurerm_private_link_endpoint" {
  id       = "private-link-endpoint-to-private-endpoint"
  new_type = "azurerm_private_endpoint"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_private_link_endpoint"
}

replace_type "data.azurerm_private_link_endpoint_connection" {
  id       = "data-private-link-endpoint-connection-to-private-endpoint-connection"
  new_type = "azurerm_private_endpoint_connection"
  source   = "schema"
}

report "azurerm_connection_monitor" {
  id      = "connection-monitor"
  message = "This type is gone. Write an azurerm_network_connection_monitor with endpoint, test_configuration and test_group blocks."
  source  = "2.0 upgrade guide: azurerm_connection_monitor"
}

drop "azurerm_dns_zone" {
  id        = "dns-zone-zone-type"
  when      = old.zone_type == "Public"
  arguments = ["zone_type"]
  message   = "zone_type is gone. Remove it from a public zone; a private one is now an azurerm_private_dns_zone."
  source    = "2.0 upgrade guide: azurerm_dns_zone"
}

report "azurerm_dns_zone" {
  id        = "dns-zone-registration-virtual-network-ids"
  arguments = ["registration_virtual_network_ids", "resolution_virtual_network_ids"]
  message   = "A private zone is now an azurerm_private_dns_zone, with an azurerm_private_dns_zone_virtual_network_link for each network."
  source    = "2.0 upgrade guide: azurerm_dns_zone"
}

report "azurerm_dns_ns_record" {
  id       = "dns-ns-record-record"
  argument = "record"
  message  = "Write the nsdname of every record block in one list, records = [...]."
  source   = "2.0 upgrade guide: azurerm_dns_ns_record"
}

# Storage
default "azurerm_storage_account" {
  id       = "storage-account-account-kind"
  argument = "account_kind"
  value    = "Storage"
  source   = "2.0 upgrade guide: azurerm_storage_account"
}

default "azurerm_storage_account" {
  id       = "storage-account-enable-https-traffic-only"
  argument = "enable_https_traffic_only"
  value    = false
  source   = "2.0 upgrade guide: azurerm_storage_account"
}

# azurerm 1 left this alone, and Azure allowed it. azurerm 2 would shut public containers.
default "azurerm_storage_account" {
  id       = "storage-account-allow-blob-public-access"
  argument = "allow_blob_public_access"
  value    = true
  source   = "Source of 2.99.0: azurerm_storage_account"
}

# Azure now always encrypts.
drop "azurerm_storage_account" {
  id        = "storage-account-account-type"
  arguments = ["account_type", "enable_blob_encryption", "enable_file_encryption"]
  source    = "schema"
}

drop "azurerm_storage_account" {
  id        = "storage-account-account-encryption-source"
  when      = old.account_encryption_source != "Microsoft.Keyvault"
  arguments = ["account_encryption_source"]
  message   = "Remove account_encryption_source. A key from a vault is now an azurerm_storage_account_customer_managed_key."
  source    = "schema"
}

drop "azurerm_storage_account" {
  id        = "storage-account-enable-advanced-threat-protection"
  when      = old.enable_advanced_threat_protection == false
  arguments = ["enable_advanced_threat_protection"]
  message   = "Remove this, and where it is true import an azurerm_advanced_threat_protection for the account."
  source    = "2.0 upgrade guide: azurerm_storage_account"
}

drop "azurerm_storage_container" "azurerm_storage_blob" "azurerm_storage_queue" "azurerm_storage_share" "azurerm_storage_table" {
  id        = "storage-container-resource-group-name"
  arguments = ["resource_group_name"]
  source    = "2.0 upgrade guide: azurerm_storage_container"
}

drop "azurerm_storage_blob" {
  id        = "storage-blob-attempts"
  arguments = ["attempts"]
  source    = "2.0 upgrade guide: azurerm_storage_blob"
}

# A disk takes its generation from its source. The provider now reads it, and would replace the disk.
ignore "azurerm_managed_disk" {
  id       = "managed-disk-generation"
  when     = old.hyper_v_generation == null
  unless   = old.create_option == "Empty"
  argument = "hyper_v_generation"
  source   = "The sweep"
}

report "azurerm_api_management" {
  id       = "empty-api-management-hostname-configuration"
  argument = "hostname_configuration"
  when     = is_empty(old.hostname_configuration)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_app_service" {
  id       = "empty-app-service-http-logs"
  in       = "logs"
  argument = "http_logs"
  when     = is_empty(old.http_logs)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_eventgrid_event_subscription" {
  id       = "empty-eventgrid-event-subscription-subject-filter"
  argument = "subject_filter"
  when     = is_empty(old.subject_filter)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_key_vault_certificate" {
  id       = "empty-key-vault-certificate-subject-alternative-names"
  in       = "certificate_policy.x509_certificate_properties"
  argument = "subject_alternative_names"
  when     = is_empty(old.subject_alternative_names)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_kubernetes_cluster" {
  id       = "empty-kubernetes-cluster-azure-active-directory"
  in       = "role_based_access_control"
  argument = "azure_active_directory"
  when     = is_empty(old.azure_active_directory)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_mysql_server" {
  id       = "empty-mysql-server-storage-profile"
  argument = "storage_profile"
  when     = is_empty(old.storage_profile)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_private_endpoint" {
  id       = "empty-private-endpoint-private-service-connection"
  argument = "private_service_connection"
  when     = is_empty(old.private_service_connection)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "azurerm_virtual_network_gateway" {
  id       = "empty-virtual-network-gateway-bgp-settings"
  argument = "bgp_settings"
  when     = is_empty(old.bgp_settings)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
