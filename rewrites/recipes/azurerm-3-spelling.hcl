# Values that azurerm took in any case, "TCP" or "tcp", and from 3 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

respell "azurerm_analysis_services_server" {
  id        = "analysis-services-server-querypool-connection-mode"
  arguments = ["querypool_connection_mode"]
  spellings = ["All", "ReadOnly"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_app_service_certificate_order" {
  id        = "app-service-certificate-order-product-type"
  arguments = ["product_type"]
  spellings = ["Standard", "WildCard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_automation_runbook" {
  id        = "automation-runbook-runbook-type"
  arguments = ["runbook_type"]
  spellings = [
    "Graph", "GraphPowerShell", "GraphPowerShellWorkflow", "PowerShell", "PowerShell72", "Python",
    "Python2", "Python3", "PowerShellWorkflow", "PowerShell72", "Script",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_automation_schedule" {
  id        = "automation-schedule-frequency"
  arguments = ["frequency"]
  spellings = ["Day", "Hour", "Month", "OneTime", "Week"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_automation_schedule" {
  id        = "automation-schedule-day"
  in        = "monthly_occurrence"
  arguments = ["day"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_automation_schedule" {
  id        = "automation-schedule-week-days"
  arguments = ["week_days"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_container_group" {
  id        = "container-group-ip-address-type"
  arguments = ["ip_address_type"]
  spellings = ["Public", "Private", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_container_group" "azurerm_managed_disk" {
  id        = "container-group-os-type"
  arguments = ["os_type"]
  spellings = ["Windows", "Linux"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_container_group" {
  id        = "container-group-restart-policy"
  arguments = ["restart_policy"]
  spellings = ["Always", "Never", "OnFailure"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_container_registry" "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" {
  id        = "container-registry-sku-respell"
  arguments = ["sku"]
  spellings = ["Basic", "Standard", "Premium"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-name"
  in        = "capabilities"
  arguments = ["name"]
  spellings = [
    "EnableAggregationPipeline", "EnableCassandra", "EnableGremlin", "EnableTable",
    "EnableServerless", "EnableMongo", "EnableMongo16MBDocumentSupport", "MongoDBv3.4",
    "mongoEnableDocLevelTTL", "DeleteAllItemsByPartitionKey", "DisableRateLimitingResponses",
    "AllowSelfServeUpgradeToMongo36", "EnableMongoRetryableWrites",
    "EnableMongoRoleBasedAccessControl", "EnableUniqueCompoundNestedDocs",
    "EnableNoSQLVectorSearch", "EnableNoSQLFullTextSearch", "EnableTtlOnCustomPath",
    "EnablePartialUniqueIndex", "EnableFabricNetworkAclBypass",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-consistency-level"
  in        = "consistency_policy"
  arguments = ["consistency_level"]
  spellings = ["BoundedStaleness", "ConsistentPrefix", "Eventual", "Session", "Strong"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-kind"
  arguments = ["kind"]
  spellings = ["GlobalDocumentDB", "MongoDB", "Parse"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cosmosdb_account" {
  id        = "cosmosdb-account-offer-type"
  arguments = ["offer_type"]
  spellings = ["Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_eventhub" {
  id        = "eventhub-encoding"
  in        = "capture_description"
  arguments = ["encoding"]
  spellings = ["Avro", "AvroDeflate"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_image" {
  id        = "image-caching"
  in        = ["data_disk", "os_disk"]
  arguments = ["caching"]
  spellings = ["None", "ReadOnly", "ReadWrite"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_image" {
  id        = "image-os-state"
  in        = "os_disk"
  arguments = ["os_state"]
  spellings = ["Generalized", "Specialized"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_image" {
  id        = "image-os-type"
  in        = "os_disk"
  arguments = ["os_type"]
  spellings = ["Linux", "Windows"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_iothub" {
  id        = "iothub-encoding"
  in        = "endpoint"
  arguments = ["encoding"]
  spellings = ["Avro", "AvroDeflate", "JSON"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault" {
  id        = "key-vault-certificate-permissions"
  in        = "access_policy"
  arguments = ["certificate_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "ManageContacts", "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers",
    "Purge",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault" {
  id        = "key-vault-key-permissions"
  in        = "access_policy"
  arguments = ["key_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "Decrypt", "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate",
    "GetRotationPolicy", "SetRotationPolicy",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault" {
  id        = "key-vault-secret-permissions"
  in        = "access_policy"
  arguments = ["secret_permissions"]
  spellings = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault" {
  id        = "key-vault-storage-permissions"
  in        = "access_policy"
  arguments = ["storage_permissions"]
  spellings = [
    "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
    "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault_access_policy" {
  id        = "key-vault-access-policy-certificate-permissions"
  arguments = ["certificate_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "ManageContacts", "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers",
    "Purge",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault_access_policy" {
  id        = "key-vault-access-policy-key-permissions"
  arguments = ["key_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "Decrypt", "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate",
    "GetRotationPolicy", "SetRotationPolicy",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault_access_policy" {
  id        = "key-vault-access-policy-secret-permissions"
  arguments = ["secret_permissions"]
  spellings = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault_access_policy" {
  id        = "key-vault-access-policy-storage-permissions"
  arguments = ["storage_permissions"]
  spellings = [
    "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
    "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_key_vault_certificate" {
  id        = "key-vault-certificate-key-type"
  in        = "certificate_policy.key_properties"
  arguments = ["key_type"]
  spellings = ["EC", "EC-HSM", "RSA", "RSA-HSM", "oct"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_kubernetes_cluster" {
  id        = "kubernetes-cluster-network-profile-load-balancer-sku"
  in        = "network_profile"
  arguments = ["load_balancer_sku"]
  spellings = ["basic", "standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_log_analytics_workspace" {
  id        = "log-analytics-workspace-sku"
  arguments = ["sku"]
  spellings = [
    "PerGB2018", "PerNode", "Premium", "Standalone", "Standard", "CapacityReservation",
    "LACluster", "Unlimited",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-days"
  in        = "profile.recurrence"
  arguments = ["days"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-operator"
  in        = "profile.rule.metric_trigger"
  arguments = ["operator"]
  spellings = ["Equals", "GreaterThan", "GreaterThanOrEqual", "LessThan", "LessThanOrEqual", "NotEquals"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-statistic"
  in        = "profile.rule.metric_trigger"
  arguments = ["statistic"]
  spellings = ["Average", "Max", "Min", "Sum"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-time-aggregation"
  in        = "profile.rule.metric_trigger"
  arguments = ["time_aggregation"]
  spellings = ["Average", "Count", "Maximum", "Minimum", "Total", "Last"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-direction"
  in        = "profile.rule.scale_action"
  arguments = ["direction"]
  spellings = ["Decrease", "Increase"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_monitor_autoscale_setting" {
  id        = "monitor-autoscale-setting-type"
  in        = "profile.rule.scale_action"
  arguments = ["type"]
  spellings = ["ChangeCount", "ExactCount", "PercentChangeCount", "ServiceAllowedNextValue"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_mssql_elasticpool" {
  id        = "mssql-elasticpool-family"
  in        = "sku"
  arguments = ["family"]
  spellings = ["Gen4", "Gen5", "Fsv2", "DC", "MOPRMS", "PRMS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_mssql_elasticpool" {
  id        = "mssql-elasticpool-name"
  in        = "sku"
  arguments = ["name"]
  spellings = [
    "BasicPool", "StandardPool", "PremiumPool", "GP_Gen4", "GP_Gen5", "GP_Fsv2", "GP_DC",
    "BC_Gen4", "BC_Gen5", "BC_DC", "HS_Gen5", "HS_PRMS", "HS_MOPRMS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_mssql_elasticpool" {
  id        = "mssql-elasticpool-tier"
  in        = "sku"
  arguments = ["tier"]
  spellings = ["Basic", "Standard", "Premium", "GeneralPurpose", "BusinessCritical", "Hyperscale"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_mssql_server_security_alert_policy" {
  id        = "mssql-server-security-alert-policy-state"
  arguments = ["state"]
  spellings = ["Disabled", "Enabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_notification_hub_namespace" {
  id        = "notification-hub-namespace-namespace-type"
  arguments = ["namespace_type"]
  spellings = ["Messaging", "NotificationHub"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_policy_definition" {
  id        = "policy-definition-policy-type"
  arguments = ["policy_type"]
  spellings = ["BuiltIn", "Custom", "NotSpecified", "Static"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_recovery_services_vault" {
  id        = "recovery-services-vault-sku"
  arguments = ["sku"]
  spellings = ["RS0", "Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_redis_cache" {
  id        = "redis-cache-sku-name"
  arguments = ["sku_name"]
  spellings = ["Basic", "Standard", "Premium"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_servicebus_subscription_rule" {
  id        = "servicebus-subscription-rule-filter-type"
  arguments = ["filter_type"]
  spellings = ["SqlFilter", "CorrelationFilter"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_servicebus_topic" {
  id        = "servicebus-topic-status"
  arguments = ["status"]
  spellings = ["Active", "Disabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_site_recovery_replicated_vm" {
  id        = "site-recovery-replicated-vm-target-disk-type"
  in        = "managed_disk"
  arguments = ["target_disk_type"]
  spellings = [
    "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS",
    "StandardSSD_ZRS", "UltraSSD_LRS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_site_recovery_replicated_vm" {
  id        = "site-recovery-replicated-vm-target-replica-disk-type"
  in        = "managed_disk"
  arguments = ["target_replica_disk_type"]
  spellings = [
    "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS",
    "StandardSSD_ZRS", "UltraSSD_LRS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_snapshot" {
  id        = "snapshot-create-option"
  arguments = ["create_option"]
  spellings = ["Copy", "Import"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_storage_account" {
  id        = "storage-account-account-kind-respell"
  arguments = ["account_kind"]
  spellings = ["BlobStorage", "BlockBlobStorage", "FileStorage", "Storage", "StorageV2"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_storage_account" {
  id        = "storage-account-account-replication-type"
  arguments = ["account_replication_type"]
  spellings = ["LRS", "ZRS", "GRS", "RAGRS", "GZRS", "RAGZRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_storage_account" {
  id        = "storage-account-account-tier"
  arguments = ["account_tier"]
  spellings = ["Premium", "Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_storage_account" {
  id        = "storage-account-bypass"
  in        = "network_rules"
  arguments = ["bypass"]
  spellings = ["AzureServices", "Logging", "Metrics", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine" "azurerm_virtual_machine_scale_set" {
  id        = "virtual-machine-license-type"
  arguments = ["license_type"]
  spellings = ["Windows_Client", "Windows_Server"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine" {
  id        = "virtual-machine-protocol"
  in        = "os_profile_windows_config.winrm"
  arguments = ["protocol"]
  spellings = ["HTTP", "HTTPS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine" {
  id        = "virtual-machine-managed-disk-type"
  in        = "storage_data_disk"
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS", "UltraSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine" {
  id        = "virtual-machine-storage-os-disk-managed-disk-type"
  in        = "storage_os_disk"
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine" {
  id        = "virtual-machine-os-type"
  in        = "storage_os_disk"
  arguments = ["os_type"]
  spellings = ["Linux", "Windows"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine_data_disk_attachment" {
  id        = "virtual-machine-data-disk-attachment-caching"
  arguments = ["caching"]
  spellings = ["None", "ReadOnly", "ReadWrite"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine_data_disk_attachment" {
  id        = "virtual-machine-data-disk-attachment-create-option"
  arguments = ["create_option"]
  spellings = ["Attach", "Empty"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine_scale_set" {
  id        = "virtual-machine-scale-set-priority"
  arguments = ["priority"]
  spellings = ["Low", "Regular"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine_scale_set" {
  id        = "virtual-machine-scale-set-managed-disk-type"
  in        = ["storage_profile_data_disk", "storage_profile_os_disk"]
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_machine_scale_set" {
  id        = "virtual-machine-scale-set-upgrade-policy-mode"
  arguments = ["upgrade_policy_mode"]
  spellings = ["Automatic", "Manual", "Rolling"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}
