# Values that azurerm took in any case, "TCP" or "tcp", and from 3 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

value "azurerm_analysis_services_server" {
  arguments = ["querypool_connection_mode"]
  spellings = ["All", "ReadOnly"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_app_service_certificate_order" {
  arguments = ["product_type"]
  spellings = ["Standard", "WildCard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_automation_runbook" {
  arguments = ["runbook_type"]
  spellings = [
    "Graph", "GraphPowerShell", "GraphPowerShellWorkflow", "PowerShell", "PowerShell72", "Python",
    "Python2", "Python3", "PowerShellWorkflow", "PowerShell72", "Script",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_automation_schedule" {
  arguments = ["frequency"]
  spellings = ["Day", "Hour", "Month", "OneTime", "Week"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_automation_schedule" {
  in        = "monthly_occurrence"
  arguments = ["day"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_automation_schedule" {
  arguments = ["week_days"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_container_group" {
  arguments = ["ip_address_type"]
  spellings = ["Public", "Private", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_container_group" "azurerm_managed_disk" {
  arguments = ["os_type"]
  spellings = ["Windows", "Linux"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_container_group" {
  arguments = ["restart_policy"]
  spellings = ["Always", "Never", "OnFailure"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_container_registry" "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" {
  arguments = ["sku"]
  spellings = ["Basic", "Standard", "Premium"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_cosmosdb_account" {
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

value "azurerm_cosmosdb_account" {
  in        = "consistency_policy"
  arguments = ["consistency_level"]
  spellings = ["BoundedStaleness", "ConsistentPrefix", "Eventual", "Session", "Strong"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_cosmosdb_account" {
  arguments = ["kind"]
  spellings = ["GlobalDocumentDB", "MongoDB", "Parse"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_cosmosdb_account" {
  arguments = ["offer_type"]
  spellings = ["Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_eventhub" {
  in        = "capture_description"
  arguments = ["encoding"]
  spellings = ["Avro", "AvroDeflate"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_image" {
  in        = ["data_disk", "os_disk"]
  arguments = ["caching"]
  spellings = ["None", "ReadOnly", "ReadWrite"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_image" {
  in        = "os_disk"
  arguments = ["os_state"]
  spellings = ["Generalized", "Specialized"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_image" {
  in        = "os_disk"
  arguments = ["os_type"]
  spellings = ["Linux", "Windows"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_iothub" {
  in        = "endpoint"
  arguments = ["encoding"]
  spellings = ["Avro", "AvroDeflate", "JSON"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault" {
  in        = "access_policy"
  arguments = ["certificate_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "ManageContacts", "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers",
    "Purge",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault" {
  in        = "access_policy"
  arguments = ["key_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "Decrypt", "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate",
    "GetRotationPolicy", "SetRotationPolicy",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault" {
  in        = "access_policy"
  arguments = ["secret_permissions"]
  spellings = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault" {
  in        = "access_policy"
  arguments = ["storage_permissions"]
  spellings = [
    "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
    "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault_access_policy" {
  arguments = ["certificate_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "ManageContacts", "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers",
    "Purge",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault_access_policy" {
  arguments = ["key_permissions"]
  spellings = [
    "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore",
    "Decrypt", "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate",
    "GetRotationPolicy", "SetRotationPolicy",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault_access_policy" {
  arguments = ["secret_permissions"]
  spellings = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault_access_policy" {
  arguments = ["storage_permissions"]
  spellings = [
    "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
    "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_key_vault_certificate" {
  in        = "certificate_policy.key_properties"
  arguments = ["key_type"]
  spellings = ["EC", "EC-HSM", "RSA", "RSA-HSM", "oct"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_kubernetes_cluster" {
  in        = "network_profile"
  arguments = ["load_balancer_sku"]
  spellings = ["basic", "standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_log_analytics_workspace" {
  arguments = ["sku"]
  spellings = [
    "PerGB2018", "PerNode", "Premium", "Standalone", "Standard", "CapacityReservation",
    "LACluster", "Unlimited",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.recurrence"
  arguments = ["days"]
  spellings = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.rule.metric_trigger"
  arguments = ["operator"]
  spellings = ["Equals", "GreaterThan", "GreaterThanOrEqual", "LessThan", "LessThanOrEqual", "NotEquals"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.rule.metric_trigger"
  arguments = ["statistic"]
  spellings = ["Average", "Max", "Min", "Sum"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.rule.metric_trigger"
  arguments = ["time_aggregation"]
  spellings = ["Average", "Count", "Maximum", "Minimum", "Total", "Last"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.rule.scale_action"
  arguments = ["direction"]
  spellings = ["Decrease", "Increase"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_monitor_autoscale_setting" {
  in        = "profile.rule.scale_action"
  arguments = ["type"]
  spellings = ["ChangeCount", "ExactCount", "PercentChangeCount", "ServiceAllowedNextValue"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_mssql_elasticpool" {
  in        = "sku"
  arguments = ["family"]
  spellings = ["Gen4", "Gen5", "Fsv2", "DC", "MOPRMS", "PRMS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_mssql_elasticpool" {
  in        = "sku"
  arguments = ["name"]
  spellings = [
    "BasicPool", "StandardPool", "PremiumPool", "GP_Gen4", "GP_Gen5", "GP_Fsv2", "GP_DC",
    "BC_Gen4", "BC_Gen5", "BC_DC", "HS_Gen5", "HS_PRMS", "HS_MOPRMS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_mssql_elasticpool" {
  in        = "sku"
  arguments = ["tier"]
  spellings = ["Basic", "Standard", "Premium", "GeneralPurpose", "BusinessCritical", "Hyperscale"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_mssql_server_security_alert_policy" {
  arguments = ["state"]
  spellings = ["Disabled", "Enabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_notification_hub_namespace" {
  arguments = ["namespace_type"]
  spellings = ["Messaging", "NotificationHub"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_policy_definition" {
  arguments = ["policy_type"]
  spellings = ["BuiltIn", "Custom", "NotSpecified", "Static"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_recovery_services_vault" {
  arguments = ["sku"]
  spellings = ["RS0", "Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_redis_cache" {
  arguments = ["sku_name"]
  spellings = ["Basic", "Standard", "Premium"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_servicebus_subscription_rule" {
  arguments = ["filter_type"]
  spellings = ["SqlFilter", "CorrelationFilter"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_servicebus_topic" {
  arguments = ["status"]
  spellings = ["Active", "Disabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_site_recovery_replicated_vm" {
  in        = "managed_disk"
  arguments = ["target_disk_type"]
  spellings = [
    "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS",
    "StandardSSD_ZRS", "UltraSSD_LRS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_site_recovery_replicated_vm" {
  in        = "managed_disk"
  arguments = ["target_replica_disk_type"]
  spellings = [
    "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS",
    "StandardSSD_ZRS", "UltraSSD_LRS",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_snapshot" {
  arguments = ["create_option"]
  spellings = ["Copy", "Import"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_storage_account" {
  arguments = ["account_kind"]
  spellings = ["BlobStorage", "BlockBlobStorage", "FileStorage", "Storage", "StorageV2"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_storage_account" {
  arguments = ["account_replication_type"]
  spellings = ["LRS", "ZRS", "GRS", "RAGRS", "GZRS", "RAGZRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_storage_account" {
  arguments = ["account_tier"]
  spellings = ["Premium", "Standard"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_storage_account" {
  in        = "network_rules"
  arguments = ["bypass"]
  spellings = ["AzureServices", "Logging", "Metrics", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine" "azurerm_virtual_machine_scale_set" {
  arguments = ["license_type"]
  spellings = ["Windows_Client", "Windows_Server"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine" {
  in        = "os_profile_windows_config.winrm"
  arguments = ["protocol"]
  spellings = ["HTTP", "HTTPS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine" {
  in        = "storage_data_disk"
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS", "UltraSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine" {
  in        = "storage_os_disk"
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine" {
  in        = "storage_os_disk"
  arguments = ["os_type"]
  spellings = ["Linux", "Windows"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine_data_disk_attachment" {
  arguments = ["caching"]
  spellings = ["None", "ReadOnly", "ReadWrite"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine_data_disk_attachment" {
  arguments = ["create_option"]
  spellings = ["Attach", "Empty"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine_scale_set" {
  arguments = ["priority"]
  spellings = ["Low", "Regular"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine_scale_set" {
  in        = ["storage_profile_data_disk", "storage_profile_os_disk"]
  arguments = ["managed_disk_type"]
  spellings = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

value "azurerm_virtual_machine_scale_set" {
  arguments = ["upgrade_policy_mode"]
  spellings = ["Automatic", "Manual", "Rolling"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}
