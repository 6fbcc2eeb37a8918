# Values that azurerm took in any case, "TCP" or "tcp", and from 2 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

value "azurerm_application_gateway" {
  in        = "request_routing_rule"
  arguments = ["rule_type"]
  spellings = ["Basic", "PathBasedRouting"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_application_gateway" {
  in        = "sku"
  arguments = ["name"]
  spellings = [
    "Basic", "Standard_Small", "Standard_Medium", "Standard_Large", "Standard_v2", "WAF_Large",
    "WAF_Medium", "WAF_v2",
  ]
  source = "terraform validate with azurerm 2"
}

value "azurerm_application_gateway" {
  in        = "sku"
  arguments = ["tier"]
  spellings = ["Basic", "Standard", "Standard_v2", "WAF", "WAF_v2"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_application_insights" {
  arguments = ["application_type"]
  spellings = ["web", "other", "java", "MobileCenter", "phone", "store", "ios", "Node.JS"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_backup_policy_file_share" {
  in        = "backup"
  arguments = ["frequency"]
  spellings = ["Daily", "Hourly"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_backup_policy_vm" {
  in        = "backup"
  arguments = ["frequency"]
  spellings = ["Hourly", "Daily", "Weekly"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_batch_certificate" {
  arguments = ["thumbprint_algorithm"]
  spellings = ["SHA1"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_cosmosdb_gremlin_graph" {
  in        = "index_policy"
  arguments = ["indexing_mode"]
  spellings = ["consistent", "none", "lazy"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_iothub" {
  in        = "sku"
  arguments = ["name"]
  spellings = ["B1", "B2", "B3", "F1", "S1", "S2", "S3"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_iothub_dps" {
  in        = "sku"
  arguments = ["name"]
  spellings = ["S1"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_key_vault" {
  arguments = ["sku_name"]
  spellings = ["standard", "premium"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_managed_disk" {
  arguments = ["create_option"]
  spellings = ["Copy", "Empty", "FromImage", "Import", "ImportSecure", "Restore", "Upload"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_managed_disk" {
  arguments = ["storage_account_type"]
  spellings = [
    "Standard_LRS", "StandardSSD_ZRS", "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS",
    "StandardSSD_LRS", "UltraSSD_LRS",
  ]
  source = "terraform validate with azurerm 2"
}

value "azurerm_maps_account" {
  arguments = ["sku_name"]
  spellings = ["S0", "S1", "G2"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_netapp_pool" {
  arguments = ["service_level"]
  spellings = ["Premium", "Standard", "Ultra", "Flexible"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_policy_definition" {
  arguments = ["mode"]
  spellings = [
    "All", "Indexed", "Microsoft.ContainerService.Data", "Microsoft.CustomerLockbox.Data",
    "Microsoft.DataCatalog.Data", "Microsoft.KeyVault.Data", "Microsoft.Kubernetes.Data",
    "Microsoft.MachineLearningServices.Data", "Microsoft.Network.Data", "Microsoft.Synapse.Data",
  ]
  source = "terraform validate with azurerm 2"
}

value "azurerm_public_ip" {
  arguments = ["allocation_method"]
  spellings = ["Static", "Dynamic"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_storage_account" {
  arguments = ["access_tier"]
  spellings = ["Cold", "Cool", "Hot", "Premium", "Smart"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_storage_account" "azurerm_virtual_machine" "azurerm_virtual_machine_scale_set" {
  in        = "identity"
  arguments = ["type"]
  spellings = ["UserAssigned", "SystemAssigned", "SystemAssigned, UserAssigned"]
  source    = "terraform validate with azurerm 2"
}

value "azurerm_storage_blob" {
  arguments = ["type"]
  spellings = ["Append", "Block", "Page"]
  source    = "terraform validate with azurerm 2"
}
