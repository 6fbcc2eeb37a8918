provider "azurerm" {
  version = "~> 1.27"
}

resource "azurerm_resource_group" "shop" {
  name     = "shop"
  location = "westeurope"
}

data "azurerm_client_config" "current" {}

resource "azurerm_storage_account" "assets" {
  name                     = "shopassets"
  location                 = "westeurope"
  resource_group_name      = "${azurerm_resource_group.shop.name}"
  account_tier             = "standard"
  account_replication_type = "lrs"
}

resource "azurerm_storage_container" "images" {
  name                 = "images"
  resource_group_name  = "${azurerm_resource_group.shop.name}"
  storage_account_name = "${azurerm_storage_account.assets.name}"
}

resource "azurerm_key_vault" "shop" {
  name                = "shop-vault"
  location            = "westeurope"
  resource_group_name = "${azurerm_resource_group.shop.name}"
  tenant_id           = "${data.azurerm_client_config.current.tenant_id}"

  sku {
    name = "standard"
  }

  access_policy {
    tenant_id          = "${data.azurerm_client_config.current.tenant_id}"
    object_id          = "${data.azurerm_client_config.current.service_principal_object_id}"
    secret_permissions = ["get", "set"]
  }
}

resource "azurerm_key_vault_secret" "token" {
  name      = "token"
  value     = "none"
  vault_uri = "${azurerm_key_vault.shop.vault_uri}"
}

resource "azurerm_servicebus_queue" "orders" {
  name                = "orders"
  resource_group_name = "${azurerm_resource_group.shop.name}"
  namespace_name      = "shop-bus"
  enable_partitioning = true
}

resource "azurerm_postgresql_server" "orders" {
  name                         = "shop-orders"
  location                     = "westeurope"
  resource_group_name          = "${azurerm_resource_group.shop.name}"
  version                      = "10"
  administrator_login          = "shop"
  administrator_login_password = "${azurerm_key_vault_secret.token.value}"
  ssl_enforcement              = "Enabled"

  sku {
    name     = "B_Gen5_1"
    capacity = 1
    tier     = "Basic"
    family   = "Gen5"
  }

  storage_profile {
    storage_mb           = 5120
    geo_redundant_backup = "Disabled"
  }
}
