terraform {
  required_version = ">= 1.0"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.62"
    }
  }
}

provider "azurerm" {
  features {}
}

data "azurerm_client_config" "current" {}

resource "azurerm_resource_group" "shop" {
  name     = "shop"
  location = "westeurope"
}

resource "azurerm_key_vault" "shop" {
  name                = "shop-vault"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  tenant_id           = data.azurerm_client_config.current.tenant_id
  sku_name            = "standard"

  enable_rbac_authorization = true
}

resource "azurerm_log_analytics_workspace" "shop" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  sku                 = "PerGB2018"

  local_authentication_disabled = true
}

resource "azurerm_monitor_diagnostic_setting" "vault" {
  name                       = "vault"
  target_resource_id         = azurerm_key_vault.shop.id
  log_analytics_workspace_id = azurerm_log_analytics_workspace.shop.id

  enabled_log {
    category = "AuditEvent"
  }

  metric {
    category = "AllMetrics"
    enabled  = true
  }
}

resource "azurerm_lb" "shop" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  sku                 = "Standard"

  frontend_ip_configuration {
    name = "door"
  }
}

resource "azurerm_lb_rule" "web" {
  name                           = "web"
  loadbalancer_id                = azurerm_lb.shop.id
  protocol                       = "Tcp"
  frontend_port                  = 80
  backend_port                   = 80
  frontend_ip_configuration_name = "door"
  enable_floating_ip             = true
  enable_tcp_reset               = true
}

resource "azurerm_storage_account" "files" {
  name                = "shopfiles"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name

  account_tier             = "Standard"
  account_replication_type = "LRS"

  static_website {
    index_document = "index.html"
  }

  queue_properties {
    logging {
      version               = "1.0"
      read                  = true
      write                 = true
      delete                = false
      retention_policy_days = 7
    }
  }
}

resource "azurerm_eventgrid_system_topic" "files" {
  name                = "files"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  topic_type          = "Microsoft.Storage.StorageAccounts"

  source_arm_resource_id = azurerm_storage_account.files.id
}

output "uses_roles" {
  value = azurerm_key_vault.shop.enable_rbac_authorization
}
