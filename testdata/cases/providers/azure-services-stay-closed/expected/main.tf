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
    health_check_path                 = "/health"
    ip_restriction_default_action     = "Deny"
    health_check_eviction_time_in_min = 10

    ip_restriction {
      ip_address = "192.0.2.0/24"
    }
  }

  lifecycle {
    ignore_changes = [site_config[0].health_check_eviction_time_in_min]
  }
}

resource "azurerm_linux_function_app_slot" "trial" {
  name                          = "trial"
  function_app_id               = var.ids["app"]
  storage_account_name          = "shop"
  storage_uses_managed_identity = true

  site_config {
    scm_ip_restriction_default_action = length(var.builders) > 0 ? "Deny" : null
    dynamic "scm_ip_restriction" {
      for_each = var.builders

      content {
        ip_address = scm_ip_restriction.value
      }
    }
  }
}

resource "azurerm_servicebus_namespace" "sales" {
  name                         = "sales-bus"
  location                     = "westeurope"
  resource_group_name          = "shop"
  sku                          = "Premium"
  capacity                     = 1
  premium_messaging_partitions = 1

  lifecycle {
    ignore_changes = [minimum_tls_version, premium_messaging_partitions]
  }
}

resource "azurerm_postgresql_flexible_server" "stock" {
  name                          = "stock-db"
  location                      = "westeurope"
  resource_group_name           = "shop"
  delegated_subnet_id           = var.ids["subnet"]
  private_dns_zone_id           = var.ids["zone"]
  public_network_access_enabled = false
}

resource "azurerm_redis_cache" "baskets" {
  name                = "baskets"
  location            = "westeurope"
  resource_group_name = "shop"
  capacity            = 1
  family              = "C"
  sku_name            = "Basic"

  lifecycle {
    ignore_changes = [redis_version]
  }
}
