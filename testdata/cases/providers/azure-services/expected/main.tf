# TODO(tflift): provider-upgrade: azurerm 2: A resource without tags now loses the tags that it was given elsewhere, as
#   by a policy. If the plan removes some, write them or add tags to ignore_changes. [id: provider]
resource "azurerm_resource_group" "shop" {
  name     = "shop"
  location = "westeurope"
}

data "azurerm_client_config" "current" {}

resource "azurerm_storage_account" "assets" {
  name                            = "shopassets"
  location                        = "westeurope"
  resource_group_name             = azurerm_resource_group.shop.name
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  account_kind                    = "Storage"
  https_traffic_only_enabled      = false
  allow_nested_items_to_be_public = true
  min_tls_version                 = "TLS1_0"
}

resource "azurerm_storage_container" "images" {
  name                 = "images"
  storage_account_name = azurerm_storage_account.assets.name
}

resource "azurerm_key_vault" "shop" {
  name                = "shop-vault"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  tenant_id           = data.azurerm_client_config.current.tenant_id

  sku_name = "standard"

  access_policy {
    tenant_id          = data.azurerm_client_config.current.tenant_id
    object_id          = data.azurerm_client_config.current.object_id
    secret_permissions = ["Get", "Set"]
  }
}

resource "azurerm_key_vault_secret" "token" {
  name         = "token"
  value        = "none"
  key_vault_id = azurerm_key_vault.shop.id
}

resource "azurerm_servicebus_queue" "orders" {
  name                 = "orders"
  namespace_id         = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${azurerm_resource_group.shop.name}/providers/Microsoft.ServiceBus/namespaces/shop-bus"
  partitioning_enabled = true

  lifecycle {
    ignore_changes = [default_message_ttl, lock_duration, duplicate_detection_history_time_window]
  }
}

resource "azurerm_postgresql_server" "orders" {
  name                         = "shop-orders"
  location                     = "westeurope"
  resource_group_name          = azurerm_resource_group.shop.name
  version                      = "10"
  administrator_login          = "shop"
  administrator_login_password = azurerm_key_vault_secret.token.value
  ssl_enforcement_enabled      = true

  sku_name                         = "B_Gen5_1"
  ssl_minimal_tls_version_enforced = "TLSEnforcementDisabled"

  storage_mb                   = 5120
  geo_redundant_backup_enabled = false

  lifecycle {
    ignore_changes = [auto_grow_enabled]
  }
}
