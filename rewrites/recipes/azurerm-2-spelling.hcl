# Values that azurerm took in any case, "TCP" or "tcp", and from 2 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

respell "azurerm_application_gateway" {
  id        = "application-gateway-rule-type"
  in        = "request_routing_rule"
  arguments = ["rule_type"]
  spellings = ["Basic", "PathBasedRouting"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-name"
  in        = "sku"
  arguments = ["name"]
  spellings = [
    "Basic", "Standard_Small", "Standard_Medium", "Standard_Large", "Standard_v2", "WAF_Large",
    "WAF_Medium", "WAF_v2",
  ]
  source = "terraform validate with azurerm 2"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-tier"
  in        = "sku"
  arguments = ["tier"]
  spellings = ["Basic", "Standard", "Standard_v2", "WAF", "WAF_v2"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_application_insights" {
  id        = "application-insights-application-type"
  arguments = ["application_type"]
  spellings = ["web", "other", "java", "MobileCenter", "phone", "store", "ios", "Node.JS"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_backup_policy_file_share" {
  id        = "backup-policy-file-share-frequency"
  in        = "backup"
  arguments = ["frequency"]
  spellings = ["Daily", "Hourly"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_backup_policy_vm" {
  id        = "backup-policy-vm-frequency"
  in        = "backup"
  arguments = ["frequency"]
  spellings = ["Hourly", "Daily", "Weekly"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_batch_certificate" {
  id        = "batch-certificate-thumbprint-algorithm"
  arguments = ["thumbprint_algorithm"]
  spellings = ["SHA1"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_cosmosdb_gremlin_graph" {
  id        = "cosmosdb-gremlin-graph-indexing-mode"
  in        = "index_policy"
  arguments = ["indexing_mode"]
  spellings = ["consistent", "none", "lazy"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_iothub" {
  id        = "iothub-name"
  in        = "sku"
  arguments = ["name"]
  spellings = ["B1", "B2", "B3", "F1", "S1", "S2", "S3"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_iothub_dps" {
  id        = "iothub-dps-name"
  in        = "sku"
  arguments = ["name"]
  spellings = ["S1"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_key_vault" {
  id        = "key-vault-sku-name"
  arguments = ["sku_name"]
  spellings = ["standard", "premium"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_managed_disk" {
  id        = "managed-disk-create-option"
  arguments = ["create_option"]
  spellings = ["Copy", "Empty", "FromImage", "Import", "ImportSecure", "Restore", "Upload"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_managed_disk" {
  id        = "managed-disk-storage-account-type"
  arguments = ["storage_account_type"]
  spellings = [
    "Standard_LRS", "StandardSSD_ZRS", "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS",
    "StandardSSD_LRS", "UltraSSD_LRS",
  ]
  source = "terraform validate with azurerm 2"
}

respell "azurerm_maps_account" {
  id        = "maps-account-sku-name"
  arguments = ["sku_name"]
  spellings = ["S0", "S1", "G2"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_netapp_pool" {
  id        = "netapp-pool-service-level"
  arguments = ["service_level"]
  spellings = ["Premium", "Standard", "Ultra", "Flexible"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_policy_definition" {
  id        = "policy-definition-mode"
  arguments = ["mode"]
  spellings = [
    "All", "Indexed", "Microsoft.ContainerService.Data", "Microsoft.CustomerLockbox.Data",
    "Microsoft.DataCatalog.Data", "Microsoft.KeyVault.Data", "Microsoft.Kubernetes.Data",
    "Microsoft.MachineLearningServices.Data", "Microsoft.Network.Data", "Microsoft.Synapse.Data",
  ]
  source = "terraform validate with azurerm 2"
}

respell "azurerm_public_ip" {
  id        = "public-ip-allocation-method"
  arguments = ["allocation_method"]
  spellings = ["Static", "Dynamic"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_storage_account" {
  id        = "storage-account-access-tier"
  arguments = ["access_tier"]
  spellings = ["Cold", "Cool", "Hot", "Premium", "Smart"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_storage_account" "azurerm_virtual_machine" "azurerm_virtual_machine_scale_set" {
  id        = "storage-account-type"
  in        = "identity"
  arguments = ["type"]
  spellings = ["UserAssigned", "SystemAssigned", "SystemAssigned, UserAssigned"]
  source    = "terraform validate with azurerm 2"
}

respell "azurerm_storage_blob" {
  id        = "storage-blob-type"
  arguments = ["type"]
  spellings = ["Append", "Block", "Page"]
  source    = "terraform validate with azurerm 2"
}
