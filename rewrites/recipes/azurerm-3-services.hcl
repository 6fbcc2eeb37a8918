# azurerm, from 2 to 3: Kubernetes, databases, key vaults, web apps and management.

# Kubernetes
rename "azurerm_kubernetes_cluster" {
  id     = "kubernetes-cluster-private-link-enabled"
  names  = { private_link_enabled = "private_cluster_enabled" }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

rename "azurerm_kubernetes_cluster" {
  id     = "kubernetes-cluster-availability-zones"
  in     = "default_node_pool"
  names  = { availability_zones = "zones" }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

rename "azurerm_kubernetes_cluster_node_pool" {
  id     = "kubernetes-cluster-node-pool-availability-zones"
  names  = { availability_zones = "zones" }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster_node_pool"
}

rename "azurerm_kubernetes_cluster" {
  id     = "kubernetes-cluster-user-assigned-identity-id"
  in     = "identity"
  names  = { user_assigned_identity_id = "identity_ids" }
  value  = [it]
  read   = one(it)
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-role-based-access-control"
  take = ["role_based_access_control"]
  write {
    role_based_access_control_enabled                = old.role_based_access_control.enabled
    azure_active_directory_role_based_access_control = old.role_based_access_control.azure_active_directory
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

# Access control was off unless asked for, until the last releases of azurerm 2.
default "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-role-based-access-control-enabled"
  when     = old_major == 1 && old.role_based_access_control == null && old.role_based_access_control_enabled == null
  argument = "role_based_access_control_enabled"
  value    = false
  source   = "Source of 2.99.0: azurerm_kubernetes_cluster"
}

report "azurerm_kubernetes_cluster" {
  id      = "kubernetes-cluster-role-based-access-control-changes"
  when    = old_major == 2 && old.role_based_access_control == null && old.role_based_access_control_enabled == null
  message = "role_based_access_control_enabled now defaults to true, and a change replaces the cluster. Write the value that terraform state show gives."
  source  = "Source of 2.99.0: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-azure-policy"
  take = ["addon_profile.azure_policy"]
  write {
    azure_policy_enabled = old.addon_profile.azure_policy.enabled
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-http-application-routing"
  take = ["addon_profile.http_application_routing"]
  write {
    http_application_routing_enabled = old.addon_profile.http_application_routing.enabled
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-open-service-mesh"
  take = ["addon_profile.open_service_mesh"]
  write {
    open_service_mesh_enabled = old.addon_profile.open_service_mesh.enabled
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-oms-agent"
  take = ["addon_profile.oms_agent"]
  write {
    dynamic "oms_agent" {
      for_each = old.addon_profile.oms_agent.enabled ? [1] : []
      content {
        log_analytics_workspace_id = old.addon_profile.oms_agent.log_analytics_workspace_id
      }
    }
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-aci-connector-linux"
  take = ["addon_profile.aci_connector_linux"]
  write {
    dynamic "aci_connector_linux" {
      for_each = old.addon_profile.aci_connector_linux.enabled ? [1] : []
      content {
        subnet_name = old.addon_profile.aci_connector_linux.subnet_name
      }
    }
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-ingress-application-gateway"
  take = ["addon_profile.ingress_application_gateway"]
  write {
    dynamic "ingress_application_gateway" {
      for_each = old.addon_profile.ingress_application_gateway.enabled ? [1] : []
      content {
        gateway_id   = old.addon_profile.ingress_application_gateway.gateway_id
        gateway_name = old.addon_profile.ingress_application_gateway.gateway_name
        subnet_cidr  = old.addon_profile.ingress_application_gateway.subnet_cidr
        subnet_id    = old.addon_profile.ingress_application_gateway.subnet_id
      }
    }
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-azure-keyvault-secrets-provider"
  take = ["addon_profile.azure_keyvault_secrets_provider"]
  write {
    dynamic "key_vault_secrets_provider" {
      for_each = old.addon_profile.azure_keyvault_secrets_provider.enabled ? [1] : []
      content {
        secret_rotation_enabled  = old.addon_profile.azure_keyvault_secrets_provider.secret_rotation_enabled
        secret_rotation_interval = old.addon_profile.azure_keyvault_secrets_provider.secret_rotation_interval
      }
    }
  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-kube-dashboard"
  take = ["addon_profile.kube_dashboard"]
  write {

  }
  source = "3.0 upgrade guide: azurerm_kubernetes_cluster"
}

report "azurerm_container_registry" {
  id      = "container-registry-sku"
  when    = old.sku == null
  message = "sku is now required, and Azure has retired its default, \"Classic\". Write the registry's sku."
  source  = "3.0 upgrade guide: azurerm_container_registry"
}

drop "azurerm_container_registry" {
  id        = "container-registry-storage-account-id"
  arguments = ["storage_account_id"]
  source    = "3.0 upgrade guide: azurerm_container_registry"
}

reshape "azurerm_container_registry" {
  id   = "container-registry-georeplication-locations"
  take = ["georeplication_locations"]
  write {
    dynamic "georeplications" {
      for_each = old.georeplication_locations
      content {
        location = georeplications.value
      }
    }
  }
  source = "3.0 upgrade guide: azurerm_container_registry"
}

# Databases
rename "azurerm_postgresql_server" "azurerm_mysql_server" "azurerm_mariadb_server" {
  id     = "postgresql-server-ssl-enforcement"
  names  = { ssl_enforcement = "ssl_enforcement_enabled" }
  value  = lower(it) == "enabled"
  read   = it ? "Enabled" : "Disabled"
  source = "3.0 upgrade guide: azurerm_postgresql_server"
}

reshape "azurerm_postgresql_server" "azurerm_mysql_server" "azurerm_mariadb_server" {
  id   = "postgresql-server-storage-mb"
  take = ["storage_profile.storage_mb", "storage_profile.backup_retention_days"]
  write {
    storage_mb            = old.storage_profile.storage_mb
    backup_retention_days = old.storage_profile.backup_retention_days
  }
  source = "3.0 upgrade guide: azurerm_postgresql_server"
}

reshape "azurerm_postgresql_server" "azurerm_mysql_server" "azurerm_mariadb_server" {
  id   = "postgresql-server-geo-redundant-backup"
  take = ["storage_profile.geo_redundant_backup"]
  write {
    geo_redundant_backup_enabled = lower(old.storage_profile.geo_redundant_backup) == "enabled"
  }
  source = "3.0 upgrade guide: azurerm_postgresql_server"
}

reshape "azurerm_postgresql_server" "azurerm_mysql_server" "azurerm_mariadb_server" {
  id   = "postgresql-server-auto-grow"
  take = ["storage_profile.auto_grow"]
  write {
    auto_grow_enabled = lower(old.storage_profile.auto_grow) == "enabled"
  }
  source = "3.0 upgrade guide: azurerm_postgresql_server"
}

default "azurerm_postgresql_server" "azurerm_mysql_server" {
  id       = "postgresql-server-ssl-minimal-tls-version-enforced"
  argument = "ssl_minimal_tls_version_enforced"
  value    = "TLSEnforcementDisabled"
  source   = "3.0 upgrade guide: azurerm_postgresql_server"
}

default "azurerm_redis_cache" {
  id       = "redis-cache-minimum-tls-version"
  argument = "minimum_tls_version"
  value    = "1.0"
  source   = "3.0 upgrade guide: azurerm_redis_cache"
}

# The new default of "1.2" would shut out older clients, and azurerm 4 takes no other value.
ignore "azurerm_mssql_server" {
  id       = "mssql-server-minimum-tls-version"
  when     = old.minimum_tls_version == null
  argument = "minimum_tls_version"
  source   = "3.0 upgrade guide: azurerm_mssql_server"
}

report "azurerm_sql_server" "azurerm_sql_database" "azurerm_mssql_server" "azurerm_mssql_database" {
  id       = "sql-server-extended-auditing-policy"
  argument = "extended_auditing_policy"
  message  = "Import an azurerm_mssql_server_extended_auditing_policy, or azurerm_mssql_database_extended_auditing_policy, and remove this block."
  source   = "3.0 upgrade guide: azurerm_sql_server"
}

drop "azurerm_sql_database" "azurerm_mssql_database" {
  id        = "sql-database-use-server-default"
  in        = "threat_detection_policy"
  arguments = ["use_server_default"]
  source    = "3.0 upgrade guide: azurerm_sql_database"
}

rename "azurerm_cosmosdb_account" "data.azurerm_cosmosdb_account" {
  id = "cosmosdb-account-primary-master-key"
  names = {
    primary_master_key            = "primary_key"
    primary_readonly_master_key   = "primary_readonly_key"
    secondary_master_key          = "secondary_key"
    secondary_readonly_master_key = "secondary_readonly_key"
  }
  source = "3.0 upgrade guide: azurerm_cosmosdb_account"
}

drop "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-prefix"
  in        = "geo_location"
  arguments = ["prefix"]
  source    = "3.0 upgrade guide: azurerm_cosmosdb_account"
}

rename "azurerm_kusto_cluster" {
  id = "kusto-cluster-enable-auto-stop"
  names = {
    enable_auto_stop        = "auto_stop_enabled"
    enable_disk_encryption  = "disk_encryption_enabled"
    enable_purge            = "purge_enabled"
    enable_streaming_ingest = "streaming_ingestion_enabled"
  }
  source = "3.0 upgrade guide: azurerm_kusto_cluster"
}

report "azurerm_kusto_database_principal" {
  id      = "kusto-database-principal"
  message = "Write an azurerm_kusto_database_principal_assignment, run terraform state rm on the old address, and import the new."
  source  = "3.0 upgrade guide: azurerm_kusto_database_principal"
}

drop "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_spark_cluster" "azurerm_hdinsight_interactive_query_cluster" {
  id        = "hdinsight-hadoop-cluster-enabled"
  in        = "gateway"
  arguments = ["enabled"]
  source    = "3.0 upgrade guide: azurerm_hdinsight_hadoop_cluster"
}

drop "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_spark_cluster" "azurerm_hdinsight_interactive_query_cluster" {
  id        = "hdinsight-hadoop-cluster-min-instance-count"
  in        = "roles.worker_node"
  arguments = ["min_instance_count"]
  source    = "3.0 upgrade guide: azurerm_hdinsight_hadoop_cluster"
}

report "azurerm_hdinsight_ml_services_cluster" "azurerm_hdinsight_rserver_cluster" "azurerm_hdinsight_storm_cluster" "azurerm_devspace_controller" {
  id      = "hdinsight-ml-services-cluster"
  message = "Azure has retired this service. Remove the resource, and destroy it or run terraform state rm before the upgrade."
  source  = "3.0 upgrade guide: azurerm_hdinsight_ml_services_cluster"
}

# Key vaults
drop "azurerm_key_vault" {
  id        = "key-vault-soft-delete-enabled"
  arguments = ["soft_delete_enabled"]
  source    = "3.0 upgrade guide: azurerm_key_vault"
}

respell "azurerm_key_vault_key" {
  id        = "key-vault-key-curve"
  arguments = ["curve"]
  map = {
    SECP256K1 = "P-256K"
  }
  source = "3.0 upgrade guide: azurerm_key_vault_key"
}

# Web apps
drop "azurerm_function_app" "azurerm_function_app_slot" {
  id        = "function-app-client-affinity-enabled"
  arguments = ["client_affinity_enabled"]
  source    = "3.0 upgrade guide: azurerm_function_app"
}

reshape "azurerm_function_app" {
  id   = "function-app-storage-connection-string"
  take = ["storage_connection_string"]
  write {
    storage_account_name       = regex("AccountName=([^;]+)", old.storage_connection_string)[0]
    storage_account_access_key = regex("AccountKey=([^;]+)", old.storage_connection_string)[0]
  }
  source = "3.0 upgrade guide: azurerm_function_app"
}

rename "azurerm_api_management" {
  id     = "api-management-enable-triple-des-ciphers"
  in     = "security"
  names  = { enable_triple_des_ciphers = "triple_des_ciphers_enabled" }
  source = "3.0 upgrade guide: azurerm_api_management"
}

drop "azurerm_api_management_diagnostic" {
  id        = "api-management-diagnostic-enabled"
  arguments = ["enabled"]
  source    = "3.0 upgrade guide: azurerm_api_management_diagnostic"
}

report "azurerm_api_management_api_operation" {
  id       = "api-management-api-operation-sample"
  in       = ["request.representation", "response.representation"]
  argument = "sample"
  message  = "Write an example block with a name, and this text as its value."
  source   = "3.0 upgrade guide: azurerm_api_management_api_operation"
}

report "azurerm_api_management_property" {
  id      = "api-management-property"
  message = "Write an azurerm_api_management_named_value with the same arguments, run terraform state rm on the old address, and import the new."
  source  = "3.0 upgrade guide: azurerm_api_management_property"
}

# Management
rename "azurerm_management_group" "data.azurerm_management_group" {
  id     = "management-group-group-id"
  names  = { group_id = "name" }
  source = "3.0 upgrade guide: azurerm_management_group"
}

report "azurerm_policy_definition" "azurerm_policy_set_definition" {
  id       = "policy-definition-management-group-name"
  argument = "management_group_name"
  message  = "Write management_group_id, with the whole id of the group."
  source   = "3.0 upgrade guide: azurerm_policy_definition"
}

report "azurerm_policy_set_definition" {
  id       = "policy-set-definition-policy-definitions"
  argument = "policy_definitions"
  message  = "Write a policy_definition_reference block for each policy, with its parameters as JSON in parameter_values."
  source   = "3.0 upgrade guide: azurerm_policy_set_definition"
}

report "azurerm_policy_assignment" {
  id      = "policy-assignment"
  message = "Write the type that fits its scope: azurerm_management_group_, azurerm_subscription_, azurerm_resource_group_ or azurerm_resource_policy_assignment. Run terraform state rm on the old address, and import the new."
  source  = "3.0 upgrade guide: azurerm_policy_assignment"
}

rename "azurerm_log_analytics_workspace" {
  id     = "log-analytics-workspace-reservation-capcity-in-gb-per-day"
  names  = { reservation_capcity_in_gb_per_day = "reservation_capacity_in_gb_per_day" }
  source = "3.0 upgrade guide: azurerm_log_analytics_workspace"
}

rename "azurerm_log_analytics_linked_service" {
  id     = "log-analytics-linked-service-resource-id"
  names  = { resource_id = "read_access_id" }
  source = "3.0 upgrade guide: azurerm_log_analytics_linked_service"
}

drop "azurerm_log_analytics_linked_service" {
  id        = "log-analytics-linked-service-linked-service-name"
  arguments = ["linked_service_name", "tags"]
  source    = "3.0 upgrade guide: azurerm_log_analytics_linked_service"
}

reshape "azurerm_log_analytics_linked_service" {
  id   = "log-analytics-linked-service-workspace-name"
  take = ["workspace_name"]
  write {
    workspace_id = attribute_of(old.workspace_name, "azurerm_log_analytics_workspace.name", "id")
  }
  message = "Write workspace_id in its place, with the id of the workspace."
  source  = "3.0 upgrade guide: azurerm_log_analytics_linked_service"
}

rename "azurerm_cognitive_account" {
  id     = "cognitive-account-outbound-network-access-restrited"
  names  = { outbound_network_access_restrited = "outbound_network_access_restricted" }
  source = "3.0 upgrade guide: azurerm_cognitive_account"
}

report "azurerm_storage_account_customer_managed_key" {
  id      = "storage-account-key-is-removed"
  unless  = tree_has("azurerm_storage_account")
  message = "The account now removes a key that its own customer_managed_key block does not name. Give the azurerm_storage_account `ignore_changes = [customer_managed_key]`."
  source  = "The sweep"
}

ignore "azurerm_storage_account" {
  id       = "storage-account-with-a-key"
  when     = old.customer_managed_key == null && tree_has("azurerm_storage_account_customer_managed_key")
  argument = "customer_managed_key"
  source   = "The sweep"
}

# It was left as it was, and is now turned on.
ignore "azurerm_mysql_server" "azurerm_postgresql_server" {
  id       = "database-server-auto-grow"
  when     = old.auto_grow_enabled == null && old.storage_profile.auto_grow == null
  argument = "auto_grow_enabled"
  source   = "The sweep"
}

# An identity that was given outside Terraform, as by a policy, was left as it was.
ignore "azurerm_app_service" {
  id       = "app-service-identity-from-outside"
  when     = old.identity == null
  argument = "identity"
  source   = "The sweep"
}

# Where this was turned on outside Terraform, the default would replace the vault with its backups.
ignore "azurerm_recovery_services_vault" {
  id       = "vault-cross-region-restore"
  when     = old.cross_region_restore_enabled == null
  argument = "cross_region_restore_enabled"
  source   = "The sweep"
}

report "azurerm_app_service" {
  id       = "app-service-identity-none"
  in       = "identity"
  argument = "type"
  when     = old.type == "None"
  message  = "\"None\" is no longer taken. Remove the identity block."
  source   = "The sweep"
}

report "azurerm_app_service" {
  id       = "app-service-debugger"
  in       = "site_config"
  argument = "remote_debugging_version"
  when     = contains(["VS2012", "VS2013", "VS2015"], old.remote_debugging_version)
  message  = "\"VS2012\" or \"VS2013\" or \"VS2015\" is no longer taken. Write a later version, or remove the argument."
  source   = "The sweep"
}

respell "azurerm_kubernetes_cluster" {
  id       = "cluster-paid-tier"
  argument = "sku_tier"
  map      = { Paid = "Standard" }
  source   = "The sweep"
}

respell "azurerm_log_analytics_linked_storage_account" {
  id        = "linked-storage-source-type"
  argument  = "data_source_type"
  spellings = ["CustomLogs", "AzureWatson", "Query", "Alerts", "Ingestion"]
  source    = "The sweep"
}

respell "azurerm_machine_learning_compute_cluster" "azurerm_machine_learning_compute_instance" "azurerm_storage_account" {
  id       = "both-identity-types"
  argument = "identity.type"
  map      = { "SystemAssigned,UserAssigned" = "SystemAssigned, UserAssigned" }
  source   = "The sweep"
}

report "azurerm_machine_learning_workspace" {
  id       = "machine-learning-enterprise"
  argument = "sku_name"
  when     = old.sku_name == "Enterprise"
  message  = "\"Enterprise\" is no longer taken. Write \"Basic\"."
  source   = "The sweep"
}

report "azurerm_monitor_metric_alert" {
  id       = "metric-alert-not-equals"
  in       = "criteria"
  argument = "operator"
  when     = old.operator == "NotEquals"
  message  = "\"NotEquals\" is no longer taken. Write one alert with \"GreaterThan\" and one with \"LessThan\"."
  source   = "The sweep"
}

respell "azurerm_mssql_database" {
  id       = "mssql-database-backup-storage"
  argument = "storage_account_type"
  map      = { GRS = "Geo", LRS = "Local", ZRS = "Zone" }
  source   = "The sweep"
}

report "azurerm_mysql_server" {
  id       = "mysql-server-5-6"
  argument = "version"
  when     = old.version == "5.6"
  message  = "\"5.6\" is no longer taken. Upgrade the server in Azure, and write its version."
  source   = "The sweep"
}
