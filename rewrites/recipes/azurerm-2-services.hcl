# azurerm, from 1 to 2: key vaults, databases, containers, messaging and web apps.

# Only the name of a sku is still written.
reshape "azurerm_key_vault" "azurerm_automation_account" "azurerm_cognitive_account" "azurerm_devspace_controller" {
  id   = "key-vault-sku"
  take = ["sku"]
  write {
    sku_name = old.sku.name
  }
  source = "2.0 upgrade guide: azurerm_key_vault"
}

reshape "azurerm_postgresql_server" "azurerm_mysql_server" "azurerm_mariadb_server" "azurerm_notification_hub_namespace" "azurerm_relay_namespace" {
  id   = "postgresql-server-sku"
  take = ["sku"]
  write {
    sku_name = old.sku.name
  }
  source = "2.0 upgrade guide: azurerm_postgresql_server"
}

reshape "azurerm_api_management" {
  id   = "api-management-sku"
  when = old.sku.capacity != null
  take = ["sku"]
  write {
    sku_name = "${old.sku.name}_${old.sku.capacity}"
  }
  message = "Write sku_name in place of the block, as the name and the capacity: \"Developer_1\"."
  source  = "2.0 upgrade guide: azurerm_api_management"
}

reference "azurerm_key_vault" "data.azurerm_key_vault" {
  id        = "key-vault-sku-read"
  attribute = "sku"
  read      = [{ name = new.sku_name }]
  source    = "2.0 upgrade guide: azurerm_key_vault"
}

drop "azurerm_iothub" "azurerm_iothub_dps" {
  id        = "iothub-tier"
  in        = "sku"
  arguments = ["tier"]
  source    = "2.0 upgrade guide: azurerm_iothub"
}

# Key vaults
reshape "azurerm_key_vault_access_policy" {
  id   = "key-vault-access-policy-vault-name"
  when = old.vault_name != null
  take = ["vault_name", "resource_group_name"]
  write {
    key_vault_id = attribute_of(old.vault_name, "azurerm_key_vault.name", "id")
  }
  source = "2.0 upgrade guide: azurerm_key_vault_access_policy"
}

reshape "azurerm_key_vault_access_policy" {
  id   = "key-vault-access-policy-vault-name-reshape"
  when = old.vault_name != null
  take = ["vault_name", "resource_group_name"]
  write {
    key_vault_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.KeyVault/vaults/${old.vault_name}"
  }
  source = "2.0 upgrade guide: azurerm_key_vault_access_policy"
}

reshape "azurerm_key_vault_secret" "azurerm_key_vault_key" "azurerm_key_vault_certificate" "data.azurerm_key_vault_secret" "data.azurerm_key_vault_key" {
  id   = "key-vault-secret-vault-uri"
  take = ["vault_uri"]
  write {
    key_vault_id = attribute_of(old.vault_uri, "azurerm_key_vault.vault_uri", "id")
  }
  message = "Write key_vault_id in place of vault_uri, with the id of the vault. An azurerm_key_vault data source gives it."
  source  = "2.0 upgrade guide: azurerm_key_vault_secret"
}

# Databases
report "azurerm_cosmosdb_account" {
  id       = "cosmosdb-account-failover-policy"
  argument = "failover_policy"
  message  = "Write a geo_location block for each, with failover_priority in place of priority."
  source   = "2.0 upgrade guide: azurerm_cosmosdb_account"
}

report "azurerm_cosmosdb_mongo_collection" {
  id       = "cosmosdb-mongo-collection-indexes"
  argument = "indexes"
  message  = "Write an index block for each, with keys = [...] in place of key."
  source   = "2.0 upgrade guide: azurerm_cosmosdb_mongo_collection"
}

# Containers
reshape "azurerm_kubernetes_cluster" {
  id   = "kubernetes-cluster-agent-pool-profile"
  take = ["agent_pool_profile"]
  write {
    default_node_pool {
      name                  = old.agent_pool_profile.name
      node_count            = coalesce(old.agent_pool_profile.count, 1)
      type                  = coalesce(old.agent_pool_profile.type, "AvailabilitySet")
      vm_size               = old.agent_pool_profile.vm_size
      os_disk_size_gb       = old.agent_pool_profile.os_disk_size_gb
      vnet_subnet_id        = old.agent_pool_profile.vnet_subnet_id
      max_pods              = old.agent_pool_profile.max_pods
      availability_zones    = old.agent_pool_profile.availability_zones
      enable_auto_scaling   = old.agent_pool_profile.enable_auto_scaling
      min_count             = old.agent_pool_profile.min_count
      max_count             = old.agent_pool_profile.max_count
      enable_node_public_ip = old.agent_pool_profile.enable_node_public_ip
      node_taints           = old.agent_pool_profile.node_taints
    }
  }
  message = "Write the first pool as default_node_pool, with node_count for count, and import each other as an azurerm_kubernetes_cluster_node_pool."
  ignored_as = {
    agent_pool_profile = "default_node_pool"
  }
  source = "2.0 upgrade guide: azurerm_kubernetes_cluster"
}

default "azurerm_kubernetes_cluster" {
  id       = "kubernetes-cluster-load-balancer-sku"
  in       = "network_profile"
  argument = "load_balancer_sku"
  value    = "basic"
  source   = "Source of 2.99.0: azurerm_kubernetes_cluster"
}

reshape "azurerm_container_group" {
  id   = "container-group-port"
  in   = "container"
  when = old.protocol != null
  take = ["port", "protocol"]
  write {
    ports {
      port     = old.port
      protocol = upper(old.protocol)
    }
  }
  source = "2.0 upgrade guide: azurerm_container_group"
}

reshape "azurerm_container_group" {
  id   = "container-group-container-port"
  in   = "container"
  take = ["port"]
  write {
    ports {
      port = old.port
    }
  }
  source = "2.0 upgrade guide: azurerm_container_group"
}

rename "azurerm_container_group" {
  id     = "container-group-command"
  in     = "container"
  names  = { command = "commands" }
  value  = split(" ", it)
  read   = join(" ", it)
  source = "2.0 upgrade guide: azurerm_container_group"
}

report "azurerm_container_registry" {
  id       = "container-registry-storage-account"
  argument = "storage_account"
  message  = "Remove this block. Only Classic registries had a storage account, and Azure has retired them."
  source   = "2.0 upgrade guide: azurerm_container_registry"
}

report "azurerm_container_service" {
  id      = "container-service"
  message = "Azure has retired Container Service. Make an azurerm_kubernetes_cluster, and run terraform state rm on this before the upgrade."
  source  = "2.0 upgrade guide: azurerm_container_service"
}

# Messaging
drop "azurerm_eventhub" "azurerm_eventhub_authorization_rule" "azurerm_eventhub_consumer_group" "azurerm_eventhub_namespace_authorization_rule" {
  id        = "eventhub-location"
  arguments = ["location"]
  source    = "2.0 upgrade guide: azurerm_eventhub"
}

drop "azurerm_eventhub_namespace" {
  id        = "eventhub-namespace-kafka-enabled"
  arguments = ["kafka_enabled"]
  source    = "2.0 upgrade guide: azurerm_eventhub_namespace"
}

drop "azurerm_servicebus_queue" "azurerm_servicebus_subscription" "azurerm_servicebus_topic" {
  id        = "servicebus-queue-location"
  arguments = ["location"]
  source    = "2.0 upgrade guide: azurerm_servicebus_queue"
}

drop "azurerm_servicebus_queue" {
  id        = "servicebus-queue-support-ordering"
  arguments = ["support_ordering"]
  source    = "2.0 upgrade guide: azurerm_servicebus_queue"
}

drop "azurerm_servicebus_subscription" {
  id        = "servicebus-subscription-dead-lettering-on-filter-evaluation-exceptions"
  arguments = ["dead_lettering_on_filter_evaluation_exceptions"]
  source    = "2.0 upgrade guide: azurerm_servicebus_subscription"
}

drop "azurerm_servicebus_topic" {
  id        = "servicebus-topic-enable-filtering-messages-before-publishing"
  arguments = ["enable_filtering_messages_before_publishing"]
  source    = "2.0 upgrade guide: azurerm_servicebus_topic"
}

replace_type "azurerm_iot_dps" {
  id       = "iot-dps-to-iothub-dps"
  new_type = "azurerm_iothub_dps"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_iot_dps"
}

drop "azurerm_iot_dps" {
  id        = "iot-dps-tier"
  in        = "sku"
  arguments = ["tier"]
  source    = "2.0 upgrade guide: azurerm_iot_dps"
}

replace_type "azurerm_iot_dps_certificate" {
  id       = "iot-dps-certificate-to-iothub-dps-certificate"
  new_type = "azurerm_iothub_dps_certificate"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_iot_dps_certificate"
}

# Web apps
# azurerm 1 left this to Azure, which turns it on. Left out, it is now turned off.
ignore "azurerm_app_service" {
  id       = "app-service-client-affinity-enabled"
  when     = old.client_affinity_enabled == null
  argument = "client_affinity_enabled"
  source   = "Source of 1.44.0 and 4.74.0: azurerm_app_service"
}

reshape "azurerm_app_service_plan" {
  id   = "app-service-plan-properties"
  take = ["properties"]
  write {
    app_service_environment_id = old.properties.app_service_environment_id
    reserved                   = old.properties.reserved
    per_site_scaling           = old.properties.per_site_scaling
  }
  source = "2.0 upgrade guide: azurerm_app_service_plan"
}

drop "azurerm_app_service" "azurerm_app_service_slot" "azurerm_function_app" {
  id        = "app-service-virtual-network-name"
  in        = "site_config"
  arguments = ["virtual_network_name"]
  source    = "2.0 upgrade guide: azurerm_app_service"
}

report "azurerm_app_service" "azurerm_app_service_slot" {
  id        = "app-service-ip-address"
  in        = "site_config.ip_restriction"
  when      = old_major == 1
  arguments = ["ip_address", "subnet_mask"]
  message   = "ip_address must now be a CIDR range, such as \"10.0.0.1/32\". Work subnet_mask into it, and remove that."
  source    = "2.0 upgrade guide: azurerm_app_service"
}

rename "azurerm_function_app" {
  id     = "function-app-subnet-id"
  in     = "site_config.ip_restriction"
  names  = { subnet_id = "virtual_network_subnet_id" }
  source = "schema"
}

# Management
rename "azurerm_automation_credential" "azurerm_automation_runbook" "azurerm_automation_schedule" {
  id     = "automation-credential-account-name"
  names  = { account_name = "automation_account_name" }
  source = "2.0 upgrade guide: azurerm_automation_credential"
}

default "azurerm_monitor_metric_alert" {
  id       = "monitor-metric-alert-auto-mitigate"
  argument = "auto_mitigate"
  value    = false
  source   = "Source of 2.99.0: azurerm_monitor_metric_alert"
}

# Despite their names, the old arguments turned these protocols on.
rename "azurerm_api_management" {
  id = "api-management-disable-backend-ssl30"
  in = "security"
  names = {
    disable_backend_ssl30      = "enable_backend_ssl30"
    disable_backend_tls10      = "enable_backend_tls10"
    disable_backend_tls11      = "enable_backend_tls11"
    disable_frontend_ssl30     = "enable_frontend_ssl30"
    disable_frontend_tls10     = "enable_frontend_tls10"
    disable_frontend_tls11     = "enable_frontend_tls11"
    disable_triple_des_chipers = "enable_triple_des_ciphers"
    disable_triple_des_ciphers = "enable_triple_des_ciphers"
  }
  source = "2.0 upgrade guide: azurerm_api_management"
}

report "azurerm_log_analytics_linked_service" {
  id       = "log-analytics-linked-service-linked-service-properties"
  argument = "linked_service_properties"
  message  = "Write its resource_id as an argument of the resource."
  source   = "2.0 upgrade guide: azurerm_log_analytics_linked_service"
}

report "azurerm_log_analytics_workspace_linked_service" {
  id      = "log-analytics-workspace-linked-service"
  message = "Write an azurerm_log_analytics_linked_service with workspace_id and read_access_id, run terraform state rm on the old address, and import the new."
  source  = "2.0 upgrade guide: azurerm_log_analytics_workspace_linked_service"
}

report "azurerm_scheduler_job" "azurerm_scheduler_job_collection" "data.azurerm_scheduler_job_collection" {
  id      = "scheduler-job"
  message = "Azure has retired Scheduler. Make the job a Logic App, and run terraform state rm on this before the upgrade."
  source  = "2.0 upgrade guide: azurerm_scheduler_job"
}

# These took "" or 0 for "not set", and now refuse it.
unset "azurerm_role_assignment" {
  id        = "role-assignment-name"
  arguments = ["name", "role_definition_name"]
  source    = "terraform validate with azurerm 2"
}

unset "azurerm_redis_cache" {
  id        = "redis-cache-subnet-id"
  arguments = ["subnet_id"]
  source    = "terraform validate with azurerm 2"
}

unset "azurerm_redis_cache" {
  id        = "redis-cache-maxmemory-policy"
  in        = "redis_configuration"
  arguments = ["maxmemory_policy", "rdb_backup_frequency"]
  unset_by  = ["", 0, "0"]
  source    = "terraform validate with azurerm 2"
}

unset "azurerm_servicebus_queue" {
  id        = "servicebus-queue-max-size-in-megabytes"
  arguments = ["max_size_in_megabytes"]
  unset_by  = [0, "0"]
  source    = "terraform validate with azurerm 2"
}

# Backup and site recovery
replace_type "azurerm_recovery_services_protected_vm" {
  id       = "recovery-services-protected-vm-to-backup-protected-vm"
  new_type = "azurerm_backup_protected_vm"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_protected_vm"
}

replace_type "azurerm_recovery_services_protection_policy_vm" {
  id       = "recovery-services-protection-policy-vm-to-backup-policy-vm"
  new_type = "azurerm_backup_policy_vm"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_protection_policy_vm"
}

replace_type "azurerm_recovery_network_mapping" {
  id       = "recovery-network-mapping-to-site-recovery-network-mapping"
  new_type = "azurerm_site_recovery_network_mapping"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_network_mapping"
}

replace_type "azurerm_recovery_replicated_vm" {
  id       = "recovery-replicated-vm-to-site-recovery-replicated-vm"
  new_type = "azurerm_site_recovery_replicated_vm"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_replicated_vm"
}

replace_type "azurerm_recovery_services_fabric" {
  id       = "recovery-services-fabric-to-site-recovery-fabric"
  new_type = "azurerm_site_recovery_fabric"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_fabric"
}

replace_type "azurerm_recovery_services_protection_container" {
  id       = "recovery-services-protection-container-to-site-recovery-protection-container"
  new_type = "azurerm_site_recovery_protection_container"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_protection_container"
}

replace_type "azurerm_recovery_services_protection_container_mapping" {
  id       = "recovery-services-protection-container-mapping-to-site-recovery-protection-container-mapping"
  new_type = "azurerm_site_recovery_protection_container_mapping"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_protection_container_mapping"
}

replace_type "azurerm_recovery_services_replication_policy" {
  id       = "recovery-services-replication-policy-to-site-recovery-replication-policy"
  new_type = "azurerm_site_recovery_replication_policy"
  state    = "import"
  source   = "2.0 upgrade guide: azurerm_recovery_services_replication_policy"
}

replace_type "data.azurerm_recovery_services_protection_policy_vm" {
  id       = "data-recovery-services-protection-policy-vm-to-backup-policy-vm"
  new_type = "azurerm_backup_policy_vm"
  source   = "2.0 upgrade guide: data source azurerm_recovery_services_protection_policy_vm"
}

# Azure keeps the hash of a blob that was uploaded whole. The provider now reads it, and would replace the blob.
ignore "azurerm_storage_blob" {
  id       = "storage-blob-content-md5"
  when     = old.content_md5 == null
  argument = "content_md5"
  source   = "Source of 4.74.0: storage_blob_resource.go"
}

report "azurerm_eventgrid_event_subscription" {
  id       = "event-subscription-schema"
  argument = "event_delivery_schema"
  when     = old.event_delivery_schema == "CloudEventV01Schema"
  message  = "\"CloudEventV01Schema\" is no longer taken. Write \"CloudEventSchemaV1_0\", which replaces the subscription and changes the events that it delivers."
  source   = "The sweep"
}
