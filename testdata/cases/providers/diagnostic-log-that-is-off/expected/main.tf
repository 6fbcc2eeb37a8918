terraform {
  required_version = ">= 1.0"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "vault_id" {
  type = string
}

variable "workspace_id" {
  type = string
}

variable "wanted" {
  type    = list(string)
  default = ["AuditEvent"]
}

resource "azurerm_monitor_diagnostic_setting" "fixed" {
  name                       = "fixed"
  target_resource_id         = var.vault_id
  log_analytics_workspace_id = var.workspace_id

  enabled_log {
    category = "AuditEvent"
  }
}

data "azurerm_monitor_diagnostic_categories" "vault" {
  resource_id = var.vault_id
}

resource "azurerm_monitor_diagnostic_setting" "chosen" {
  name                       = "chosen"
  target_resource_id         = var.vault_id
  log_analytics_workspace_id = var.workspace_id

  dynamic "enabled_log" {
    for_each = [for entry in data.azurerm_monitor_diagnostic_categories.vault.log_category_types : entry if contains(var.wanted, entry)]

    content {
      category = enabled_log.value
    }
  }
}
