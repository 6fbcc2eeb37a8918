terraform {
  required_version = ">= 1.0"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.62.0"
    }
  }
}

provider "azurerm" {
  features {}
}

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = "westeurope"
}

resource "azurerm_service_plan" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  os_type             = "Linux"
  sku_name            = "P1v2"
}

resource "azurerm_linux_web_app" "main" {
  name                = "demo-admin"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  service_plan_id     = azurerm_service_plan.main.id

  site_config {
    ip_restriction {
      name       = "office"
      ip_address = "192.0.2.0/24"
    }
  }
}

resource "azurerm_postgresql_flexible_server" "main" {
  name                   = "demo-main"
  location               = "westeurope"
  resource_group_name    = azurerm_resource_group.main.name
  version                = "14"
  sku_name               = "GP_Standard_D2s_v3"
  storage_mb             = 32768
  zone                   = "1"
  administrator_login    = "keeper"
  administrator_password = "Made-up-1234"
}
