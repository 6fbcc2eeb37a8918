locals {
  visitors = [
    {
      ip_address = "198.51.100.7"
    },
    {
      ip_address  = "192.0.2.0"
      subnet_mask = "255.255.255.0"
    },
  ]
}

resource "azurerm_app_service" "shop" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  app_service_plan_id = "plan"

  site_config {
    dynamic "ip_restriction" {
      for_each = local.visitors

      content {
        ip_address  = ip_restriction.value.ip_address
        subnet_mask = lookup(ip_restriction.value, "subnet_mask", null)
      }
    }
  }
}
