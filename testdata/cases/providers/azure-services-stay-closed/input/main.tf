provider "azurerm" {
  features {}
}

variable "builders" {
  type = list(string)
}

variable "ids" {
  type = map(string)
}

resource "azurerm_windows_web_app" "office" {
  name                = "shop-office"
  location            = "westeurope"
  resource_group_name = "shop"
  service_plan_id     = var.ids["plan"]

  site_config {
    health_check_path = "/health"

    ip_restriction {
      ip_address = "192.0.2.0/24"
    }
  }
}

resource "azurerm_linux_function_app_slot" "trial" {
  name                          = "trial"
  function_app_id               = var.ids["app"]
  storage_account_name          = "shop"
  storage_uses_managed_identity = true

  site_config {
    dynamic "scm_ip_restriction" {
      for_each = var.builders

      content {
        ip_address = scm_ip_restriction.value
      }
    }
  }
}

resource "azurerm_servicebus_namespace" "sales" {
  name                = "sales-bus"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "Premium"
  capacity            = 1
}

resource "azurerm_postgresql_flexible_server" "stock" {
  name                = "stock-db"
  location            = "westeurope"
  resource_group_name = "shop"
  delegated_subnet_id = var.ids["subnet"]
  private_dns_zone_id = var.ids["zone"]
}

resource "azurerm_redis_cache" "baskets" {
  name                = "baskets"
  location            = "westeurope"
  resource_group_name = "shop"
  capacity            = 1
  family              = "C"
  sku_name            = "Basic"
}
