# azurerm, from 3 to 4: the provider, compute, networks and storage.

replace_type "azurerm_dashboard" {
  id       = "dashboard-to-portal-dashboard"
  new_type = "azurerm_portal_dashboard"
  state    = "import"
  source   = "4.0 upgrade guide: azurerm_dashboard"
}

report "azurerm_template_deployment" {
  id      = "template-deployment"
  message = "Write an azurerm_resource_group_template_deployment, with template_content for template_body and the parameters as JSON in parameters_content. Run terraform state rm on the old address, and import the new."
  source  = "4.0 upgrade guide: azurerm_template_deployment"
}

# Compute
drop "azurerm_managed_disk" "azurerm_snapshot" {
  id        = "managed-disk-enabled"
  in        = "encryption_settings"
  when      = old.enabled == true
  arguments = ["enabled"]
  message   = "The block itself now turns encryption on. Remove enabled where it is true, and the whole block where it is false."
  source    = "4.0 upgrade guide: azurerm_managed_disk"
}

rename "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  id     = "linux-virtual-machine-scale-set-terminate-notification"
  names  = { terminate_notification = "termination_notification" }
  source = "4.0 upgrade guide: azurerm_linux_virtual_machine_scale_set"
}

reshape "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  id   = "linux-virtual-machine-scale-set-scale-in-policy"
  take = ["scale_in_policy"]
  write {
    scale_in {
      rule = old.scale_in_policy
    }
  }
  source = "4.0 upgrade guide: azurerm_linux_virtual_machine_scale_set"
}

# Azure chose the type, and another would replace the image. So this one is only for an image that is made again.
default "azurerm_image" {
  id       = "image-storage-type"
  in       = ["os_disk", "data_disk"]
  argument = "storage_type"
  value    = "Standard_LRS"
  source   = "Source of 4.74.0: azurerm_image"
}

ignore "azurerm_image" {
  id       = "image-os-disk-storage-type"
  in       = "os_disk"
  when     = old.storage_type == null
  argument = "storage_type"
  source   = "Source of 4.74.0: azurerm_image"
}

ignore "azurerm_image" {
  id       = "image-data-disk"
  when     = old.data_disk != null && old.os_disk.storage_type == null
  argument = "data_disk"
  source   = "Source of 4.74.0: azurerm_image"
}

drop "azurerm_dev_test_lab" {
  id        = "dev-test-lab-storage-type"
  arguments = ["storage_type"]
  source    = "4.0 upgrade guide: azurerm_dev_test_lab"
}

# Networks. Another sku would replace the address or the load balancer.
default "azurerm_public_ip" "azurerm_lb" {
  id       = "public-ip-sku-default"
  argument = "sku"
  value    = "Basic"
  source   = "4.0 upgrade guide: azurerm_public_ip"
}

rename "azurerm_network_interface" "data.azurerm_network_interface" {
  id = "network-interface-enable-accelerated-networking"
  names = {
    enable_accelerated_networking = "accelerated_networking_enabled"
    enable_ip_forwarding          = "ip_forwarding_enabled"
  }
  source = "4.0 upgrade guide: azurerm_network_interface"
}

# What is not written was left as it was, and is now cleared or given a default.
ignore "azurerm_network_interface" {
  id       = "network-interface-dns-servers"
  when     = old.dns_servers == null
  argument = "dns_servers"
  source   = "4.0 upgrade guide: azurerm_network_interface; source of 4.74.0"
}

ignore "azurerm_network_interface" {
  id       = "network-interface-dns-label"
  when     = old.internal_dns_name_label == null
  argument = "internal_dns_name_label"
  source   = "4.0 upgrade guide: azurerm_network_interface; source of 4.74.0"
}

ignore "azurerm_lb_rule" {
  id       = "lb-rule-idle-timeout-in-minutes"
  when     = old.idle_timeout_in_minutes == null
  argument = "idle_timeout_in_minutes"
  source   = "4.0 upgrade guide: azurerm_lb_rule"
}

ignore "azurerm_lb_rule" {
  id       = "lb-rule-distribution"
  when     = old.load_distribution == null
  argument = "load_distribution"
  source   = "4.0 upgrade guide: azurerm_lb_rule"
}

ignore "azurerm_lb_nat_rule" {
  id       = "lb-nat-rule-idle-timeout-in-minutes"
  when     = old.idle_timeout_in_minutes == null
  argument = "idle_timeout_in_minutes"
  source   = "4.0 upgrade guide: azurerm_lb_nat_rule"
}

report "azurerm_virtual_network" {
  id      = "virtual-network-private-endpoint-network-policies"
  in      = "subnet"
  when    = old.private_endpoint_network_policies == null
  message = "An inline subnet's private_endpoint_network_policies was left to Azure, and now defaults to \"Disabled\". If the plan changes it, write the value that it has."
  source  = "Source of 1.44.0 and 4.74.0: azurerm_virtual_network"
}

rename "azurerm_route_table" {
  id     = "route-table-disable-bgp-route-propagation"
  names  = { disable_bgp_route_propagation = "bgp_route_propagation_enabled" }
  value  = !it
  read   = !it
  source = "4.0 upgrade guide: azurerm_route_table"
}

rename "azurerm_virtual_network" {
  id     = "virtual-network-address-prefix"
  in     = "subnet"
  names  = { address_prefix = "address_prefixes" }
  value  = [it]
  read   = it[0]
  source = "4.0 upgrade guide: Additional Properties for Subnets"
}

reference "azurerm_virtual_network" {
  id        = "virtual-network-address-space"
  when      = length(top.address_space) == 1
  attribute = "address_space"
  read      = tolist(new.address_space)
  only      = "indexed"
  source    = "4.0 upgrade guide: azurerm_virtual_network"
}

# With more than one range, the order is that of the argument.
reference "azurerm_virtual_network" {
  id        = "virtual-network-address-space-read"
  attribute = "address_space"
  read      = top.address_space
  only      = "indexed"
  source    = "4.0 upgrade guide: azurerm_virtual_network"
}

rename "azurerm_subnet" "data.azurerm_subnet" {
  id     = "subnet-enforce-private-link-endpoint-network-policies"
  names  = { enforce_private_link_endpoint_network_policies = "private_endpoint_network_policies" }
  value  = it ? "Disabled" : "Enabled"
  read   = it == "Disabled"
  source = "4.0 upgrade guide: azurerm_subnet"
}

rename "azurerm_subnet" "data.azurerm_subnet" {
  id     = "subnet-private-endpoint-network-policies-enabled"
  names  = { private_endpoint_network_policies_enabled = "private_endpoint_network_policies" }
  value  = it ? "Enabled" : "Disabled"
  read   = it == "Enabled"
  source = "4.0 upgrade guide: azurerm_subnet"
}

rename "azurerm_subnet" "data.azurerm_subnet" {
  id     = "subnet-enforce-private-link-service-network-policies"
  names  = { enforce_private_link_service_network_policies = "private_link_service_network_policies_enabled" }
  value  = !it
  read   = !it
  source = "4.0 upgrade guide: azurerm_subnet"
}

default "azurerm_subnet" {
  id       = "subnet-private-endpoint-network-policies"
  when     = old.enforce_private_link_endpoint_network_policies == null && old.private_endpoint_network_policies_enabled == null
  argument = "private_endpoint_network_policies"
  value    = "Enabled"
  source   = "4.0 upgrade guide: azurerm_subnet"
}

drop "azurerm_dns_zone" {
  id        = "dns-zone-host-name"
  in        = "soa_record"
  arguments = ["host_name"]
  source    = "schema"
}

report "azurerm_web_application_firewall_policy" {
  id       = "web-application-firewall-policy-disabled-rules"
  in       = "managed_rules.managed_rule_set.rule_group_override"
  argument = "disabled_rules"
  message  = "Write a rule block for each, with its id and enabled = false."
  source   = "4.0 upgrade guide: azurerm_web_application_firewall_policy"
}

ignore "azurerm_traffic_manager_azure_endpoint" "azurerm_traffic_manager_external_endpoint" "azurerm_traffic_manager_nested_endpoint" {
  id       = "traffic-manager-azure-endpoint-priority"
  when     = old.priority == null
  argument = "priority"
  source   = "4.0 upgrade guide: azurerm_traffic_manager_azure_endpoint"
}

ignore "azurerm_traffic_manager_azure_endpoint" "azurerm_traffic_manager_external_endpoint" "azurerm_traffic_manager_nested_endpoint" {
  id       = "traffic-manager-endpoint-weight"
  when     = old.weight == null
  argument = "weight"
  source   = "4.0 upgrade guide: azurerm_traffic_manager_azure_endpoint"
}

ignore "azurerm_cdn_endpoint" {
  id       = "cdn-endpoint"
  when     = old.origin_path == null
  argument = "origin_path"
  source   = "4.0 upgrade guide: azurerm_cdn_endpoint"
}

ignore "azurerm_cdn_endpoint" {
  id       = "cdn-endpoint-probe-path"
  when     = old.probe_path == null
  argument = "probe_path"
  source   = "4.0 upgrade guide: azurerm_cdn_endpoint"
}

ignore "azurerm_cdn_endpoint" {
  id       = "cdn-endpoint-compressed-types"
  when     = old.content_types_to_compress == null
  argument = "content_types_to_compress"
  source   = "4.0 upgrade guide: azurerm_cdn_endpoint"
}

# Storage
rename "azurerm_storage_account" "data.azurerm_storage_account" {
  id     = "storage-account-enable-https-traffic-only-rename"
  names  = { enable_https_traffic_only = "https_traffic_only_enabled" }
  source = "4.0 upgrade guide: azurerm_storage_account"
}

# Only azurerm 3 turned this on.
default "azurerm_storage_account" {
  id       = "storage-account-cross-tenant-replication-enabled"
  when     = old_major == 3
  argument = "cross_tenant_replication_enabled"
  value    = true
  source   = "4.0 upgrade guide: azurerm_storage_account"
}

reshape "azurerm_storage_share_directory" {
  id   = "storage-share-directory-share-name"
  take = ["share_name", "storage_account_name"]
  write {
    storage_share_id = attribute_of(old.share_name, "azurerm_storage_share.name", "id")
  }
  message = "Write storage_share_id in place of share_name and storage_account_name."
  source  = "4.0 upgrade guide: azurerm_storage_share_directory"
}

reshape "azurerm_storage_table_entity" {
  id   = "storage-table-entity-table-name"
  take = ["table_name", "storage_account_name"]
  write {
    storage_table_id = attribute_of(old.table_name, "azurerm_storage_table.name", "id")
  }
  message = "Write storage_table_id in place of table_name and storage_account_name."
  source  = "4.0 upgrade guide: azurerm_storage_table_entity"
}

# Monitoring
rename "azurerm_monitor_diagnostic_setting" {
  id     = "monitor-diagnostic-setting-log"
  names  = { log = "enabled_log" }
  source = "4.0 upgrade guide: azurerm_monitor_diagnostic_setting"
}

drop "azurerm_monitor_diagnostic_setting" {
  id        = "monitor-diagnostic-setting-enabled"
  in        = "log"
  when      = old.enabled == true
  arguments = ["enabled"]
  message   = "An enabled_log block is always on. Remove enabled where it is true, and leave out the block where it is false."
  source    = "4.0 upgrade guide: azurerm_monitor_diagnostic_setting"
}

reference "data.azurerm_monitor_diagnostic_categories" {
  id        = "data-monitor-diagnostic-categories-logs"
  attribute = "logs"
  read      = new.log_category_types
  source    = "4.0 upgrade guide: data source azurerm_monitor_diagnostic_categories"
}

default "azurerm_monitor_activity_log_alert" "azurerm_maps_account" {
  id       = "monitor-activity-log-alert-location"
  argument = "location"
  value    = "global"
  source   = "4.0 upgrade guide: azurerm_monitor_activity_log_alert"
}

default "azurerm_security_center_contact" {
  id       = "security-center-contact-name"
  argument = "name"
  value    = "default1"
  source   = "Source of 3.117.0: azurerm_security_center_contact"
}

report "azurerm_monitor_action_group" {
  id       = "monitor-action-group-event-hub-id"
  in       = "event_hub_receiver"
  argument = "event_hub_id"
  message  = "Write event_hub_namespace and event_hub_name in its place."
  source   = "4.0 upgrade guide: azurerm_monitor_action_group"
}

report "azurerm_monitor_log_profile" "data.azurerm_monitor_log_profile" {
  id      = "monitor-log-profile"
  message = "Azure is retiring log profiles. Write an azurerm_monitor_diagnostic_setting on the subscription, and run terraform state rm on this before the upgrade."
  source  = "4.0 upgrade guide: azurerm_monitor_log_profile"
}

ignore "azurerm_application_insights" {
  id       = "application-insights-daily-data-cap-in-gb"
  when     = old.daily_data_cap_in_gb == null
  argument = "daily_data_cap_in_gb"
  source   = "4.0 upgrade guide, and documentation of 4.74.0: azurerm_application_insights"
}

report "azurerm_log_analytics_workspace" {
  id       = "log-analytics-workspace-sku-changes"
  when     = lower(old.sku) == "free"
  argument = "sku"
  message  = "The sku \"Free\" is gone. Write \"PerGB2018\", which is billed."
  source   = "4.0 upgrade guide: azurerm_log_analytics_workspace"
}

# These took "" for "not set", and now refuse it.
unset "azurerm_application_gateway" {
  id        = "application-gateway-host"
  in        = "probe"
  arguments = ["host"]
  source    = "terraform validate with azurerm 4"
}

unset "azurerm_role_definition" {
  id        = "role-definition-description"
  arguments = ["description", "role_definition_id"]
  source    = "terraform validate with azurerm 4"
}

# These types have nothing to update, and lost the timeout for it.
drop "azurerm_api_management_group_user" "azurerm_api_management_product_api" "azurerm_api_management_product_group" {
  id        = "api-management-group-user-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_app_service_custom_hostname_binding" "azurerm_application_insights_api_key" "azurerm_automation_job_schedule" {
  id        = "app-service-custom-hostname-binding-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_backup_container_storage_account" "azurerm_express_route_circuit_authorization" "azurerm_iothub_consumer_group" {
  id        = "backup-container-storage-account-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_management_lock" "azurerm_marketplace_agreement" "azurerm_netapp_snapshot" {
  id        = "management-lock-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_network_interface_application_gateway_backend_address_pool_association" "azurerm_network_interface_application_security_group_association" "azurerm_network_interface_backend_address_pool_association" {
  id        = "network-interface-application-gateway-backend-address-pool-association-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_network_interface_nat_rule_association" "azurerm_network_interface_security_group_association" "azurerm_network_packet_capture" "azurerm_postgresql_configuration" {
  id        = "network-interface-nat-rule-association-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_postgresql_database" "azurerm_postgresql_firewall_rule" "azurerm_role_assignment" {
  id        = "postgresql-database-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_site_recovery_fabric" "azurerm_site_recovery_network_mapping" "azurerm_site_recovery_protection_container" {
  id        = "site-recovery-fabric-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

drop "azurerm_subnet_nat_gateway_association" "azurerm_subnet_network_security_group_association" "azurerm_subnet_route_table_association" {
  id        = "subnet-nat-gateway-association-update"
  in        = "timeouts"
  arguments = ["update"]
  source    = "schema"
}

report "azurerm_public_ip" {
  id      = "basic-public-ip"
  when    = old.sku == null || lower(old.sku) == "basic"
  message = "A Basic public address can no longer be created, so a plan that makes or replaces this one fails. One that exists plans no change. Upgrade it in Azure, then write sku = \"Standard\" and allocation_method = \"Static\"."
  source  = "Source of 4.74.0: public_ip_resource.go"
}

report "azurerm_application_gateway" {
  id       = "application-gateway-v1"
  in       = "sku"
  argument = "tier"
  when     = contains(["Standard", "WAF"], old.tier)
  message  = "A gateway of this tier can no longer be created. Move it to Standard_v2 or WAF_v2 before anything replaces it."
  source   = "Source of 4.74.0: application_gateway_resource.go"
}

# An identity that was given outside Terraform, as by a policy, was left as it was.
ignore "azurerm_virtual_machine" "azurerm_virtual_machine_scale_set" {
  id       = "machine-identity-from-outside"
  when     = old.identity == null
  argument = "identity"
  source   = "The sweep"
}

# Without an agent this is false, and the new default would replace the set.
ignore "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  id       = "scale-set-extension-operations"
  when     = old.extension_operations_enabled == null
  argument = "extension_operations_enabled"
  unless   = old.provision_vm_agent == null || old.provision_vm_agent == true
  source   = "The sweep"
}

report "azurerm_storage_account" {
  id       = "empty-storage-account-customer-managed-key"
  argument = "customer_managed_key"
  when     = is_empty(old.customer_managed_key)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
