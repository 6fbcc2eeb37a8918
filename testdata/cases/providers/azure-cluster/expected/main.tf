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
  features {
    resource_group {
      prevent_deletion_if_contains_resources = false
    }
  }
}

variable "workspace_id" {
  type = string
}

# TODO(tflift): provider-upgrade: azurerm 4: node_os_upgrade_channel now
#   defaults to "NodeImage", which replaces the nodes' images every week. Write
#   the cluster's present channel, such as "None", to keep it. [id:
#   kubernetes-cluster-node-os-channel-upgrade]
resource "azurerm_kubernetes_cluster" "shop" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  dns_prefix          = "shop"

  default_node_pool {
    name                 = "work"
    vm_size              = "Standard_D2_v2"
    zones                = ["1", "2"]
    auto_scaling_enabled = true
    min_count            = 1
    max_count            = 3
  }

  identity {
    type = "SystemAssigned"
  }

  role_based_access_control_enabled = true

  oms_agent {
    log_analytics_workspace_id = var.workspace_id
  }

  network_profile {
    network_plugin    = "azure"
    load_balancer_sku = "standard"
  }

  lifecycle {
    ignore_changes = [default_node_pool[0].upgrade_settings]
  }
}
