# What azurerm 4 deprecates. Its minor releases brought the new names one by one, and 4.74 has them all.

rename "azurerm_key_vault" "data.azurerm_key_vault" {
  id     = "key-vault-switches"
  since  = "4.74"
  names  = { enable_rbac_authorization = "rbac_authorization_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_lb_rule" "azurerm_lb_nat_rule" "data.azurerm_lb_rule" {
  id     = "lb-rule-switches"
  since  = "4.74"
  names  = { enable_floating_ip = "floating_ip_enabled", enable_tcp_reset = "tcp_reset_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_lb_outbound_rule" {
  id     = "lb-outbound-rule-switches"
  since  = "4.74"
  names  = { enable_tcp_reset = "tcp_reset_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_virtual_network_gateway" "azurerm_virtual_network_gateway_connection" "data.azurerm_virtual_network_gateway" {
  id     = "virtual-network-gateway-switches"
  since  = "4.74"
  names  = { enable_bgp = "bgp_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_windows_virtual_machine" {
  id     = "windows-virtual-machine-switches"
  since  = "4.74"
  names  = { enable_automatic_updates = "automatic_updates_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_application_gateway" {
  id     = "application-gateway-switches"
  since  = "4.74"
  names  = { enable_http2 = "http2_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_private_link_service" "data.azurerm_private_link_service" {
  id     = "private-link-service-switches"
  since  = "4.74"
  names  = { enable_proxy_protocol = "proxy_protocol_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_express_route_connection" {
  id     = "express-route-connection-switches"
  since  = "4.74"
  names  = { enable_internet_security = "internet_security_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_log_analytics_workspace" {
  id     = "workspace-local-authentication-switch"
  since  = "4.74"
  value  = !it
  read   = !it
  names  = { local_authentication_disabled = "local_authentication_enabled" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_eventgrid_system_topic" {
  id     = "system-topic-source"
  since  = "4.74"
  names  = { source_arm_resource_id = "source_resource_id" }
  source = "The warning of azurerm 4.74"
}

rename "azurerm_federated_identity_credential" {
  id     = "credential-parent"
  since  = "4.74"
  names  = { parent_id = "user_assigned_identity_id" }
  source = "The warning of azurerm 4.74"
}

drop "azurerm_federated_identity_credential" {
  id       = "credential-resource-group"
  since    = "4.74"
  argument = "resource_group_name"
  source   = "The warning of azurerm 4.74"
}

rename "provider" {
  id     = "provider-registrations"
  unless = old.resource_provider_registrations != null
  value  = it ? "none" : null
  names  = { skip_provider_registration = "resource_provider_registrations" }
  source = "The warning of azurerm 4.74"
}

# special/azure_diagnostic_logs.rs has taken out the blocks that are off.
reshape "azurerm_monitor_diagnostic_setting" {
  id    = "diagnostic-metrics"
  since = "4.74"
  take  = "metric"
  when  = length([for own in old.metric : 1 if own.enabled != null && own.enabled != true]) == 0
  write {
    dynamic "enabled_metric" {
      for_each = old.metric
      content {
        category = enabled_metric.value.category
      }
    }
  }
  ignored_as = { metric = "enabled_metric" }
  message    = "Write an enabled_metric block with the category of each metric that is on."
  source     = "The warning of azurerm 4.74"
}

advice "azurerm_monitor_diagnostic_setting" {
  id       = "diagnostic-retention"
  argument = "enabled_log.retention_policy"
  message  = "Keep the logs for as long with an azurerm_storage_management_policy on the storage account, then remove this block."
  source   = "The warning of azurerm 4.74"
}

# The resource's id becomes another, so code that reads it needs a person.
reshape "azurerm_storage_container" "azurerm_storage_queue" "azurerm_storage_share" {
  id    = "storage-account-id"
  since = "4.74"
  take  = "storage_account_name"
  when  = !is_read("id", "resource_manager_id", "storage_account_name")
  write {
    storage_account_id = attribute_of(old.storage_account_name, "azurerm_storage_account.name", "id")
  }
  afterwards = "storage_account_id has taken the place of storage_account_name. The plan updates this resource in place, which changes its id in the state and keeps its data. Going back replaces it."
  message    = "Write storage_account_id, which updates the resource in place. Its id then becomes what resource_manager_id is now, so check whatever reads either."
  source     = "hashicorp/terraform-provider-azurerm pull request 28784"
}

split "azurerm_storage_account" {
  id       = "storage-website"
  since    = "4.74"
  take     = "static_website"
  new_type = "azurerm_storage_account_static_website"
  write {
    storage_account_id = new.id
    index_document     = old.static_website.index_document
    error_404_document = old.static_website.error_404_document
  }
  import_id = new.id
  message   = "Move it to an azurerm_storage_account_static_website, and import that by the account's id."
  source    = "The warning of azurerm 4.74"
}

split "azurerm_storage_account" {
  id       = "storage-queues"
  since    = "4.74"
  take     = "queue_properties"
  new_type = "azurerm_storage_account_queue_properties"
  write {
    storage_account_id = new.id
    dynamic "cors_rule" {
      for_each = old.queue_properties.cors_rule
      content {
        allowed_headers    = cors_rule.value.allowed_headers
        allowed_methods    = cors_rule.value.allowed_methods
        allowed_origins    = cors_rule.value.allowed_origins
        exposed_headers    = cors_rule.value.exposed_headers
        max_age_in_seconds = cors_rule.value.max_age_in_seconds
      }
    }
    dynamic "logging" {
      for_each = old.queue_properties.logging
      content {
        version               = logging.value.version
        read                  = logging.value.read
        write                 = logging.value.write
        delete                = logging.value.delete
        retention_policy_days = logging.value.retention_policy_days
      }
    }
    dynamic "hour_metrics" {
      for_each = is_true(old.queue_properties.hour_metrics.enabled) ? [1] : []
      content {
        version               = old.queue_properties.hour_metrics.version
        include_apis          = old.queue_properties.hour_metrics.include_apis
        retention_policy_days = old.queue_properties.hour_metrics.retention_policy_days
      }
    }
    dynamic "minute_metrics" {
      for_each = is_true(old.queue_properties.minute_metrics.enabled) ? [1] : []
      content {
        version               = old.queue_properties.minute_metrics.version
        include_apis          = old.queue_properties.minute_metrics.include_apis
        retention_policy_days = old.queue_properties.minute_metrics.retention_policy_days
      }
    }
  }
  import_id = new.id
  message   = "Move it to an azurerm_storage_account_queue_properties, and import that by the account's id."
  source    = "The warning of azurerm 4.74"
}

advice "azurerm_postgresql_server" "azurerm_postgresql_database" "azurerm_postgresql_configuration" "azurerm_postgresql_firewall_rule" "azurerm_postgresql_virtual_network_rule" "azurerm_postgresql_server_key" "azurerm_postgresql_active_directory_administrator" {
  id      = "single-server"
  message = "Its successor is another service. Make an azurerm_postgresql_flexible_server beside it, copy the data, move the clients, and only then remove this."
  source  = "The warning of azurerm 4.74"
}

advice "azurerm_virtual_machine_scale_set" {
  id      = "scale-set"
  message = "Write an azurerm_linux_virtual_machine_scale_set or an azurerm_windows_virtual_machine_scale_set, whose arguments differ. Run `terraform state rm` on this one, import the new one by the same id, and apply only once the plan replaces nothing."
  source  = "The warning of azurerm 4.74"
}

advice "azurerm_app_service_plan" {
  id      = "service-plan"
  message = "Write an azurerm_service_plan with the plan's os_type and sku_name. Run `terraform state rm` on this one, and import the new one by the same id, with serverFarms in that case."
  source  = "The warning of azurerm 4.74"
}

advice "azurerm_app_service" "azurerm_app_service_slot" "azurerm_function_app" "azurerm_function_app_slot" {
  id      = "apps"
  message = "Write the type for its operating system, such as azurerm_linux_web_app, whose arguments and defaults differ. Run `terraform state rm` on this one, import the new one by the same id, and go on until the plan is empty."
  source  = "The warning of azurerm 4.74"
}
