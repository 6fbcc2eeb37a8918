# azurerm, from 3 to 4: Kubernetes, databases, messaging and web apps.

# Kubernetes
rename "azurerm_kubernetes_cluster" {
  id = "kubernetes-cluster-enable-auto-scaling"
  in = "default_node_pool"
  names = {
    enable_auto_scaling    = "auto_scaling_enabled"
    enable_node_public_ip  = "node_public_ip_enabled"
    enable_host_encryption = "host_encryption_enabled"
  }
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

rename "azurerm_kubernetes_cluster_node_pool" {
  id = "kubernetes-cluster-node-pool-enable-auto-scaling"
  names = {
    enable_auto_scaling    = "auto_scaling_enabled"
    enable_node_public_ip  = "node_public_ip_enabled"
    enable_host_encryption = "host_encryption_enabled"
  }
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster_node_pool"
}

rename "azurerm_kubernetes_cluster" {
  id = "kubernetes-cluster-automatic-channel-upgrade"
  names = {
    automatic_channel_upgrade = "automatic_upgrade_channel"
    node_os_channel_upgrade   = "node_os_upgrade_channel"
  }
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_kubernetes_cluster" {
  id      = "kubernetes-cluster-node-os-channel-upgrade"
  when    = old.node_os_channel_upgrade == null && old.node_os_upgrade_channel == null
  message = "node_os_upgrade_channel now defaults to \"NodeImage\", which replaces the nodes' images every week. Write the cluster's present channel, such as \"None\", to keep it."
  source  = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

# Azure gives a pool settings of its own, which the plan would remove.
ignore "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-upgrade-settings"
  in       = "default_node_pool"
  when     = old.upgrade_settings == null
  argument = "upgrade_settings"
  source   = "Source of 4.74.0: azurerm_kubernetes_cluster"
}

ignore "azurerm_kubernetes_cluster_node_pool" {
  id       = "node-pool-upgrade-settings"
  when     = old.upgrade_settings == null
  argument = "upgrade_settings"
  source   = "Source of 4.74.0: azurerm_kubernetes_cluster"
}

default "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-skip-nodes-with-local-storage"
  in       = "auto_scaler_profile"
  argument = "skip_nodes_with_local_storage"
  value    = true
  source   = "Source of 3.117.0: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-api-server-authorized-ip-ranges"
  take = ["api_server_authorized_ip_ranges"]
  write {
    api_server_access_profile {
      authorized_ip_ranges = old.api_server_authorized_ip_ranges
    }
  }
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

drop "azurerm_kubernetes_cluster" {
  id        = "kubernetes-cluster-docker-bridge-cidr"
  in        = "network_profile"
  arguments = ["docker_bridge_cidr"]
  source    = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

rename "azurerm_kubernetes_cluster" {
  id     = "kubernetes-cluster-ebpf-data-plane"
  in     = "network_profile"
  names  = { ebpf_data_plane = "network_data_plane" }
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

drop "azurerm_kubernetes_cluster" {
  id        = "kubernetes-cluster-enable-pod-security-policy"
  arguments = ["enable_pod_security_policy", "public_network_access_enabled"]
  source    = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-node-taints"
  in       = "default_node_pool"
  argument = "node_taints"
  message  = "The default pool no longer takes taints. Remove them; only_critical_addons_enabled = true keeps other pods off it."
  source   = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-type"
  in       = "default_node_pool"
  when     = old.type == "AvailabilitySet"
  argument = "type"
  message  = "A pool of this type can no longer be described, and another type replaces the cluster. Have Azure migrate it to scale sets first, then write type = \"VirtualMachineScaleSets\"."
  source   = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

drop "azurerm_kubernetes_cluster" {
  id        = "kubernetes-cluster-managed"
  in        = "azure_active_directory_role_based_access_control"
  when      = old.managed == true
  arguments = ["managed"]
  source    = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_kubernetes_cluster" {
  id        = "kubernetes-cluster-client-app-id"
  in        = "azure_active_directory_role_based_access_control"
  arguments = ["client_app_id", "server_app_id", "server_app_secret"]
  message   = "Only the managed integration with Entra ID is left. Move the cluster to it, remove this argument, and write admin_group_object_ids."
  source    = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

rename "azurerm_kubernetes_cluster" {
  id     = "kubernetes-cluster-dns-zone-id"
  in     = "web_app_routing"
  names  = { dns_zone_id = "dns_zone_ids" }
  value  = compact([it])
  source = "4.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_container_registry" {
  id        = "container-registry-retention-policy"
  arguments = ["retention_policy", "trust_policy"]
  message   = "Write retention_policy_in_days, or trust_policy_enabled, in place of the block."
  source    = "4.0 upgrade guide: azurerm_container_registry"
}

drop "azurerm_container_registry" {
  id        = "container-registry-enabled"
  in        = "encryption"
  when      = old.enabled == true
  arguments = ["enabled"]
  message   = "The block itself now turns encryption on. Remove enabled where it is true, and the whole block where it is false."
  source    = "4.0 upgrade guide: azurerm_container_registry"
}

# The azurerm_sql_ types gave way to azurerm_mssql_, for the same objects in Azure.
replace_type "azurerm_sql_server" {
  id       = "sql-server-to-mssql-server"
  new_type = "azurerm_mssql_server"
  state    = "import"
  source   = "4.0 upgrade guide: azurerm_sql_server"
}

replace_type "data.azurerm_sql_server" {
  id       = "data-sql-server-to-mssql-server"
  new_type = "azurerm_mssql_server"
  source   = "4.0 upgrade guide: data source azurerm_sql_server"
}

reference "data.azurerm_sql_server" {
  id        = "data-sql-server-fqdn"
  attribute = "fqdn"
  read      = new.fully_qualified_domain_name
  source    = "4.0 upgrade guide: data source azurerm_sql_server"
}

ignore "azurerm_sql_server" {
  id       = "sql-server"
  argument = "minimum_tls_version"
  source   = "4.0 upgrade guide: azurerm_sql_server"
}

report "azurerm_sql_server" {
  id       = "sql-server-threat-detection-policy"
  argument = "threat_detection_policy"
  message  = "Move this to an azurerm_mssql_server_security_alert_policy."
  source   = "4.0 upgrade guide: azurerm_sql_server"
}

replace_type "azurerm_sql_database" {
  id       = "sql-database-to-mssql-database"
  new_type = "azurerm_mssql_database"
  state    = "import"
  source   = "4.0 upgrade guide: azurerm_sql_database"
}

replace_type "azurerm_sql_firewall_rule" {
  id       = "sql-firewall-rule-to-mssql-firewall-rule"
  new_type = "azurerm_mssql_firewall_rule"
  state    = "import"
  source   = "4.0 upgrade guide: azurerm_sql_firewall_rule"
}

replace_type "azurerm_sql_virtual_network_rule" {
  id       = "sql-virtual-network-rule-to-mssql-virtual-network-rule"
  new_type = "azurerm_mssql_virtual_network_rule"
  state    = "import"
  source   = "4.0 upgrade guide: azurerm_sql_virtual_network_rule"
}

replace_type "data.azurerm_sql_database" {
  id       = "data-sql-database-to-mssql-database"
  new_type = "azurerm_mssql_database"
  source   = "4.0 upgrade guide: data source azurerm_sql_database"
}

reshape "azurerm_sql_database" "azurerm_sql_firewall_rule" "azurerm_sql_virtual_network_rule" "data.azurerm_sql_database" {
  id   = "sql-database-server-name"
  take = ["server_name", "resource_group_name"]
  write {
    server_id = attribute_of(old.server_name, "azurerm_sql_server.name", "id")
  }
  source = "4.0 upgrade guide: azurerm_sql_database"
}

reshape "azurerm_sql_database" "azurerm_sql_firewall_rule" "azurerm_sql_virtual_network_rule" "data.azurerm_sql_database" {
  id   = "sql-database-server-name-reshape"
  take = ["server_name", "resource_group_name"]
  write {
    server_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Sql/servers/${old.server_name}"
  }
  source = "4.0 upgrade guide: azurerm_sql_database"
}

drop "azurerm_sql_database" {
  id        = "sql-database-location"
  arguments = ["location"]
  source    = "4.0 upgrade guide: azurerm_sql_database"
}

reshape "azurerm_sql_database" {
  id   = "sql-database-edition"
  when = old.requested_service_objective_name != null
  take = ["edition", "requested_service_objective_name"]
  write {
    sku_name = old.requested_service_objective_name
  }
  message = "Write sku_name, such as \"Basic\" or \"S0\", in place of edition: the objective that terraform state show gives."
  source  = "4.0 upgrade guide: azurerm_sql_database"
}

rename "azurerm_sql_database" {
  id     = "sql-database-edition-rename"
  when   = old.requested_service_objective_name == null && old.edition == "Basic"
  names  = { edition = "sku_name" }
  source = "4.0 upgrade guide: azurerm_sql_database"
}

report "azurerm_sql_database" {
  id       = "sql-database-edition-changes"
  when     = old.requested_service_objective_name == null && old.edition != "Basic"
  argument = "edition"
  message  = "Write sku_name, such as \"Basic\" or \"S0\", in place of edition: the objective that terraform state show gives."
  source   = "4.0 upgrade guide: azurerm_sql_database"
}

rename "azurerm_sql_database" {
  id     = "sql-database-max-size-bytes"
  names  = { max_size_bytes = "max_size_gb" }
  value  = it / 1073741824
  source = "4.0 upgrade guide: azurerm_sql_database"
}

rename "azurerm_sql_database" {
  id     = "sql-database-source-database-id"
  names  = { source_database_id = "creation_source_database_id" }
  source = "4.0 upgrade guide: azurerm_sql_database"
}

report "azurerm_sql_database" {
  id       = "sql-database-elastic-pool-name"
  argument = "elastic_pool_name"
  message  = "Write elastic_pool_id in its place, with the id of the pool."
  source   = "4.0 upgrade guide: azurerm_sql_database"
}

report "azurerm_sql_elasticpool" "azurerm_sql_failover_group" {
  id      = "sql-elasticpool"
  message = "Write the azurerm_mssql_ type of the same name, whose arguments differ. Run terraform state rm on the old address, and import the new."
  source  = "4.0 upgrade guide: azurerm_sql_elasticpool"
}

report "azurerm_sql_active_directory_administrator" {
  id      = "sql-active-directory-administrator"
  message = "Write an azuread_administrator block in the azurerm_mssql_server, remove this resource, and run terraform state rm on it before the upgrade."
  source  = "4.0 upgrade guide: azurerm_sql_active_directory_administrator"
}

# Other databases
report "azurerm_mysql_server" "azurerm_mysql_database" "azurerm_mysql_configuration" "azurerm_mysql_firewall_rule" "azurerm_mysql_virtual_network_rule" "data.azurerm_mysql_server" {
  id      = "mysql-server"
  message = "Azure has retired this service. Move the data to a MySQL flexible server, describe that with the azurerm_mysql_flexible_ types, and run terraform state rm on this before the upgrade."
  source  = "4.0 upgrade guide: azurerm_mysql_server"
}

report "azurerm_mariadb_server" "azurerm_mariadb_database" "azurerm_mariadb_configuration" "azurerm_mariadb_firewall_rule" "azurerm_mariadb_virtual_network_rule" "data.azurerm_mariadb_server" {
  id      = "mariadb-server"
  message = "Azure has retired this service. Move the data to a MySQL flexible server, describe that with the azurerm_mysql_flexible_ types, and run terraform state rm on this before the upgrade."
  source  = "4.0 upgrade guide: azurerm_mariadb_server"
}

rename "azurerm_cosmosdb_account" "data.azurerm_cosmosdb_account" {
  id = "cosmosdb-account-enable-automatic-failover"
  names = {
    enable_automatic_failover       = "automatic_failover_enabled"
    enable_free_tier                = "free_tier_enabled"
    enable_multiple_write_locations = "multiple_write_locations_enabled"
  }
  source = "4.0 upgrade guide: azurerm_cosmosdb_account"
}

convert "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-ip-range-filter"
  value     = compact(split(",", it))
  arguments = ["ip_range_filter"]
  source    = "4.0 upgrade guide: azurerm_cosmosdb_account"
}

report "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-connection-strings"
  attribute = "connection_strings"
  message   = "This list is gone. Read primary_sql_connection_string, primary_mongodb_connection_string or one of their kin."
  source    = "4.0 upgrade guide: azurerm_cosmosdb_account"
}

rename "azurerm_cosmosdb_sql_container" {
  id     = "cosmosdb-sql-container-partition-key-path"
  names  = { partition_key_path = "partition_key_paths" }
  value  = [it]
  read   = it[0]
  source = "4.0 upgrade guide: azurerm_cosmosdb_sql_container"
}

rename "azurerm_redis_cache" "data.azurerm_redis_cache" {
  id     = "redis-cache-enable-non-ssl-port"
  names  = { enable_non_ssl_port = "non_ssl_port_enabled" }
  source = "4.0 upgrade guide: azurerm_redis_cache"
}

rename "azurerm_redis_cache" "data.azurerm_redis_cache" {
  id     = "redis-cache-enable-authentication"
  in     = "redis_configuration"
  names  = { enable_authentication = "authentication_enabled" }
  source = "4.0 upgrade guide: azurerm_redis_cache"
}

# The new default of 6 would upgrade a cache on 4 for good.
ignore "azurerm_redis_cache" {
  id       = "redis-cache-redis-version"
  when     = old.redis_version == null
  argument = "redis_version"
  source   = "4.0 upgrade guide: azurerm_redis_cache"
}

drop "azurerm_kusto_cluster" {
  id        = "kusto-cluster-engine"
  arguments = ["engine"]
  source    = "4.0 upgrade guide: azurerm_kusto_cluster"
}

rename "azurerm_analysis_services_server" {
  id     = "analysis-services-server-enable-power-bi-service"
  names  = { enable_power_bi_service = "power_bi_service_enabled" }
  source = "4.0 upgrade guide: azurerm_analysis_services_server"
}

report "azurerm_databricks_workspace" {
  id       = "databricks-workspace-custom-parameters"
  when     = old.custom_parameters.no_public_ip == null
  argument = "custom_parameters"
  message  = "no_public_ip now defaults to true. Write the value that terraform state show gives."
  source   = "4.0 upgrade guide: azurerm_databricks_workspace"
}

# Messaging
rename "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
  id = "servicebus-queue-enable-batched-operations"
  names = {
    enable_batched_operations = "batched_operations_enabled"
    enable_express            = "express_enabled"
    enable_partitioning       = "partitioning_enabled"
  }
  source = "4.0 upgrade guide: azurerm_servicebus_queue"
}

rename "azurerm_servicebus_subscription" {
  id     = "servicebus-subscription-enable-batched-operations"
  names  = { enable_batched_operations = "batched_operations_enabled" }
  source = "4.0 upgrade guide: azurerm_servicebus_subscription"
}

drop "azurerm_servicebus_namespace" "azurerm_eventhub_namespace" {
  id        = "servicebus-namespace-zone-redundant"
  arguments = ["zone_redundant"]
  source    = "4.0 upgrade guide: azurerm_servicebus_namespace"
}

# The new default of 1.2 would shut out older clients.
ignore "azurerm_servicebus_namespace" "azurerm_eventhub_namespace" {
  id       = "servicebus-namespace"
  when     = old.minimum_tls_version == null
  argument = "minimum_tls_version"
  source   = "4.0 upgrade guide: azurerm_servicebus_namespace"
}

ignore "azurerm_cosmosdb_account" {
  id       = "cosmosdb-account-tls"
  when     = old.minimal_tls_version == null
  argument = "minimal_tls_version"
  source   = "4.0 upgrade guide: azurerm_servicebus_namespace"
}

# Azure chose these by the tier: a Basic namespace keeps a message for 14 days.
ignore "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_subscription" {
  id       = "servicebus-queue-default-message-ttl"
  when     = old.default_message_ttl == null
  argument = "default_message_ttl"
  source   = "4.0 upgrade guide: azurerm_servicebus_queue"
}

ignore "azurerm_servicebus_topic" "azurerm_servicebus_subscription" {
  id       = "servicebus-auto-delete"
  when     = old.auto_delete_on_idle == null
  argument = "auto_delete_on_idle"
  source   = "4.0 upgrade guide: azurerm_servicebus_queue"
}

ignore "azurerm_servicebus_queue" "azurerm_servicebus_subscription" {
  id       = "servicebus-lock-duration"
  when     = old.lock_duration == null
  argument = "lock_duration"
  source   = "4.0 upgrade guide: azurerm_servicebus_queue"
}

ignore "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
  id       = "servicebus-duplicate-window"
  when     = old.duplicate_detection_history_time_window == null
  argument = "duplicate_detection_history_time_window"
  source   = "4.0 upgrade guide: azurerm_servicebus_queue"
}

report "azurerm_iothub" {
  id      = "iothub-min-tls-version"
  when    = old.min_tls_version == null
  message = "min_tls_version now defaults to \"1.2\", and a change replaces the hub. If the plan shows that, add min_tls_version to ignore_changes."
  source  = "Source of 4.74.0: azurerm_iothub"
}

# Web apps and others
report "azurerm_api_management" {
  id       = "api-management-policy"
  argument = "policy"
  message  = "Move this to an azurerm_api_management_policy, and import that."
  source   = "4.0 upgrade guide: azurerm_api_management"
}

rename "azurerm_api_management_api" {
  id     = "api-management-api-soap-pass-through"
  names  = { soap_pass_through = "api_type" }
  value  = it ? "soap" : "http"
  read   = it == "soap"
  source = "4.0 upgrade guide: azurerm_api_management_api"
}

drop "azurerm_bot_connection" {
  id        = "bot-connection-tags"
  arguments = ["tags"]
  source    = "4.0 upgrade guide: azurerm_bot_connection"
}

report "azurerm_data_factory_integration_runtime_managed" {
  id      = "data-factory-integration-runtime-managed"
  message = "Write an azurerm_data_factory_integration_runtime_azure_ssis, run terraform state rm on the old address, and import the new."
  source  = "4.0 upgrade guide: azurerm_data_factory_integration_runtime_managed"
}

report "azurerm_media_services_account" {
  id      = "media-services-account"
  message = "Azure has retired Media Services. Remove this resource, and run terraform state rm on it before the upgrade."
  source  = "4.0 upgrade guide: azurerm_media_services_account"
}

drop "azurerm_machine_learning_compute_instance" {
  id       = "machine-learning-compute-instance-location"
  argument = "location"
  source   = "Version 4 upgrade guide: azurerm_machine_learning_compute_instance"
}

# An app with any rule refused every other address. The new default of "Allow" admits everyone.
default "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_linux_function_app" "azurerm_linux_function_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" "azurerm_windows_function_app" "azurerm_windows_function_app_slot" {
  id       = "app-ip-restriction-default"
  since    = "3.95"
  in       = "site_config"
  argument = "ip_restriction_default_action"
  value    = is_set(old.ip_restriction) ? "Deny" : null
  message  = "An app with any ip_restriction refused every other address, and now admits it. Write ip_restriction_default_action = \"Deny\" where there are rules."
  source   = "Changelog 3.95.0"
}

default "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_linux_function_app" "azurerm_linux_function_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" "azurerm_windows_function_app" "azurerm_windows_function_app_slot" {
  id       = "app-scm-ip-restriction-default"
  since    = "3.95"
  in       = "site_config"
  argument = "scm_ip_restriction_default_action"
  value    = is_set(old.scm_ip_restriction) ? "Deny" : null
  message  = "An app with any scm_ip_restriction refused every other address, and now admits it. Write scm_ip_restriction_default_action = \"Deny\" where there are rules."
  source   = "Changelog 3.95.0"
}

# A Premium namespace has one partition, and the default of 0 would replace it with its queues.
default "azurerm_servicebus_namespace" {
  id       = "premium-messaging-partitions"
  argument = "premium_messaging_partitions"
  value    = lower(old.sku) == "premium" ? 1 : null
  source   = "Changelog 3.93.0; Service Bus API: premiumMessagingPartitions"
}

# A namespace that is older than partitions may be read as having none, and their number can never change.
ignore "azurerm_servicebus_namespace" {
  id       = "premium-messaging-partitions-as-stored"
  when     = old.premium_messaging_partitions == null
  unless   = lower(old.sku) != "premium"
  argument = "premium_messaging_partitions"
  source   = "Observed with 2.99, 3.62 and 4.74"
}

# A server in a delegated subnet has no public access, and Azure refuses to turn it on.
default "azurerm_postgresql_flexible_server" {
  id       = "flexible-server-public-access"
  argument = "public_network_access_enabled"
  value    = is_set(old.delegated_subnet_id) ? false : null
  source   = "Changelog 3.105.0"
}

# The N sizes have a GPU, whose driver Azure reports. The provider now reads it, and would replace the pool.
ignore "azurerm_kubernetes_cluster_node_pool" {
  id       = "node-pool-gpu-driver"
  when     = old.gpu_driver == null
  unless   = !startswith(old.vm_size, "Standard_N")
  argument = "gpu_driver"
  source   = "The sweep"
}

ignore "azurerm_kubernetes_cluster" {
  id       = "cluster-gpu-driver"
  in       = "default_node_pool"
  when     = old.gpu_driver == null
  unless   = !startswith(old.vm_size, "Standard_N")
  argument = "gpu_driver"
  source   = "The sweep"
}

# What is not written was left as it was, and is now cleared.
ignore "azurerm_storage_account_network_rules" {
  id       = "network-rules-addresses"
  when     = old.ip_rules == null
  argument = "ip_rules"
  source   = "The sweep"
}

ignore "azurerm_storage_account_network_rules" {
  id       = "network-rules-subnets"
  when     = old.virtual_network_subnet_ids == null
  argument = "virtual_network_subnet_ids"
  source   = "The sweep"
}

# Access was left as it was, and the new default opens the workspace.
ignore "azurerm_machine_learning_workspace" {
  id       = "machine-learning-public-access"
  when     = old.public_network_access_enabled == null && old.public_access_behind_virtual_network_enabled == null
  argument = "public_network_access_enabled"
  source   = "The sweep"
}

default "azurerm_kubernetes_cluster" {
  id       = "image-cleaner-interval"
  when     = old_major == 3 && old.image_cleaner_enabled != null
  argument = "image_cleaner_interval_hours"
  value    = 48
  source   = "The sweep"
}

# The old provider sent 48 for a cleaner that is off, too. The new one takes the interval only beside the switch.
ignore "azurerm_kubernetes_cluster" {
  id       = "unused-image-cleaner-interval"
  when     = old_major == 3 && old.image_cleaner_enabled == null && old.image_cleaner_interval_hours == null
  argument = "image_cleaner_interval_hours"
  source   = "Observed with 3.62 and 4.74"
}

# The old provider sent false.
default "azurerm_kubernetes_cluster" {
  id       = "cluster-cpu-quota"
  in       = "default_node_pool.kubelet_config"
  argument = "cpu_cfs_quota_enabled"
  value    = false
  source   = "The sweep"
}

default "azurerm_kubernetes_cluster_node_pool" {
  id       = "node-pool-cpu-quota"
  in       = "kubelet_config"
  argument = "cpu_cfs_quota_enabled"
  value    = false
  source   = "The sweep"
}

# It was left to Azure, and another value replaces the cluster.
ignore "azurerm_machine_learning_compute_cluster" {
  id       = "compute-cluster-ssh"
  when     = old.ssh_public_access_enabled == null
  argument = "ssh_public_access_enabled"
  source   = "The sweep"
}

# A health check now needs this argument. Azure's own default is 10 minutes, which the state has as 0.
default "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_linux_function_app" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" "azurerm_windows_function_app" {
  id       = "app-health-check-eviction"
  in       = "site_config"
  argument = "health_check_eviction_time_in_min"
  value    = is_set(old.health_check_path) ? 10 : null
  source   = "Source of 4.74.0: appservice/helpers"
}

ignore "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_linux_function_app" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" "azurerm_windows_function_app" {
  id       = "app-health-check-eviction-is-unset"
  in       = "site_config"
  when     = old.health_check_eviction_time_in_min == null
  argument = "health_check_eviction_time_in_min"
  unless   = old.health_check_path == null
  source   = "Source of 4.74.0: appservice/helpers"
}

respell "azurerm_container_group" {
  id        = "container-probe-scheme"
  in        = ["container.liveness_probe.http_get", "container.readiness_probe.http_get"]
  argument  = "scheme"
  spellings = ["http", "https"]
  source    = "The sweep"
}

# The early releases of 3 still took it.
respell "azurerm_kubernetes_cluster" {
  id       = "cluster-paid-tier-of-3"
  argument = "sku_tier"
  map      = { Paid = "Standard" }
  source   = "Changelog 3.51.0"
}

respell "azurerm_kubernetes_cluster" {
  id        = "cluster-overlay"
  argument  = "network_profile.network_plugin_mode"
  spellings = ["overlay"]
  source    = "The sweep"
}

report "azurerm_kubernetes_cluster" {
  id       = "cluster-mariner"
  in       = "default_node_pool"
  argument = "os_sku"
  when     = contains(["CBLMariner", "Mariner"], old.os_sku)
  message  = "\"CBLMariner\" or \"Mariner\" is no longer taken. Write \"AzureLinux\", and add os_sku to ignore_changes if the plan would rebuild the pool."
  source   = "The sweep"
}

report "azurerm_kubernetes_cluster" {
  id       = "cluster-kata"
  in       = "default_node_pool"
  argument = "workload_runtime"
  when     = old.workload_runtime == "KataMshvVmIsolation"
  message  = "\"KataMshvVmIsolation\" is no longer taken. Remove the argument, and add it to ignore_changes."
  source   = "The sweep"
}

report "azurerm_kubernetes_cluster_node_pool" {
  id       = "node-pool-mariner"
  argument = "os_sku"
  when     = contains(["CBLMariner", "Mariner"], old.os_sku)
  message  = "\"CBLMariner\" or \"Mariner\" is no longer taken. Write \"AzureLinux\", and add os_sku to ignore_changes if the plan would rebuild the pool."
  source   = "The sweep"
}

report "azurerm_kubernetes_cluster_node_pool" {
  id       = "node-pool-kata"
  argument = "workload_runtime"
  when     = old.workload_runtime == "KataMshvVmIsolation"
  message  = "\"KataMshvVmIsolation\" is no longer taken. Remove the argument, and add it to ignore_changes."
  source   = "The sweep"
}

report "azurerm_mssql_database" {
  id       = "mssql-database-threat-state"
  in       = "threat_detection_policy"
  argument = "state"
  when     = old.state == "New"
  message  = "\"New\" is no longer taken. Write \"Enabled\" or \"Disabled\"."
  source   = "The sweep"
}

report "azurerm_storage_account" {
  id       = "blob-service-version"
  in       = "blob_properties"
  argument = "default_service_version"
  when     = old.default_service_version == "2020-08-04"
  message  = "\"2020-08-04\" is no longer taken. Write a later version."
  source   = "The sweep"
}

report "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
  id       = "web-app-node-12"
  in       = "site_config.application_stack"
  argument = "node_version"
  when     = old.node_version == "~12"
  message  = "\"~12\" is no longer taken. Write a later version, which the app then runs on."
  source   = "The sweep"
}
