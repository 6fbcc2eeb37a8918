terraform {
  required_version = ">= 1.0"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.99"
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

resource "azurerm_management_lock" "main" {
  name       = "keep"
  scope      = azurerm_resource_group.main.id
  lock_level = "CanNotDelete"
}

resource "azurerm_role_assignment" "main" {
  scope                = azurerm_resource_group.main.id
  role_definition_name = "Reader"
  principal_id         = "00000000-0000-0000-0000-000000000004"
}

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  address_space       = ["10.0.0.0/16"]
}

resource "azurerm_subnet" "main" {
  name                 = "main"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.0.1.0/24"]
}

resource "azurerm_network_security_group" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
}

resource "azurerm_network_interface" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name

  ip_configuration {
    name                          = "first"
    subnet_id                     = azurerm_subnet.main.id
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_network_interface_security_group_association" "main" {
  network_interface_id      = azurerm_network_interface.main.id
  network_security_group_id = azurerm_network_security_group.main.id
}

resource "azurerm_linux_virtual_machine" "main" {
  name                            = "linux"
  location                        = "westeurope"
  resource_group_name             = azurerm_resource_group.main.name
  size                            = "Standard_F2"
  admin_username                  = "keeper"
  admin_password                  = "Made-up-1234"
  disable_password_authentication = false
  network_interface_ids           = [azurerm_network_interface.main.id]

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  source_image_reference {
    publisher = "Canonical"
    offer     = "UbuntuServer"
    sku       = "18.04-LTS"
    version   = "latest"
  }
}

resource "azurerm_windows_virtual_machine" "main" {
  name                  = "windows"
  location              = "westeurope"
  resource_group_name   = azurerm_resource_group.main.name
  size                  = "Standard_F2"
  admin_username        = "keeper"
  admin_password        = "Made-up-1234"
  network_interface_ids = [azurerm_network_interface.main.id]

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  source_image_reference {
    publisher = "Canonical"
    offer     = "UbuntuServer"
    sku       = "18.04-LTS"
    version   = "latest"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "main" {
  name                            = "main"
  location                        = "westeurope"
  resource_group_name             = azurerm_resource_group.main.name
  sku                             = "Standard_F2"
  instances                       = 1
  admin_username                  = "keeper"
  admin_password                  = "Made-up-1234"
  disable_password_authentication = false

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  source_image_reference {
    publisher = "Canonical"
    offer     = "UbuntuServer"
    sku       = "18.04-LTS"
    version   = "latest"
  }

  network_interface {
    name    = "first"
    primary = true

    ip_configuration {
      name      = "first"
      primary   = true
      subnet_id = azurerm_subnet.main.id
    }
  }
}

resource "azurerm_dns_zone" "main" {
  name                = "shop.example"
  resource_group_name = azurerm_resource_group.main.name
}

resource "azurerm_dns_a_record" "main" {
  name                = "www"
  resource_group_name = azurerm_resource_group.main.name
  zone_name           = azurerm_dns_zone.main.name
  ttl                 = 300
  records             = ["192.0.2.1"]
}

resource "azurerm_private_dns_zone" "main" {
  name                = "inner.example"
  resource_group_name = azurerm_resource_group.main.name
}

resource "azurerm_private_dns_zone_virtual_network_link" "main" {
  name                  = "main"
  resource_group_name   = azurerm_resource_group.main.name
  private_dns_zone_name = azurerm_private_dns_zone.main.name
  virtual_network_id    = azurerm_virtual_network.main.id
}

resource "azurerm_key_vault" "main" {
  name                = "demo-main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  tenant_id           = "00000000-0000-0000-0000-000000000002"
  sku_name            = "standard"
}

resource "azurerm_key_vault_secret" "main" {
  name         = "token"
  value        = "made-up"
  key_vault_id = azurerm_key_vault.main.id
}

resource "azurerm_storage_account" "main" {
  name                     = "demomain"
  location                 = "westeurope"
  resource_group_name      = azurerm_resource_group.main.name
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_storage_container" "main" {
  name                 = "files"
  storage_account_name = azurerm_storage_account.main.name
}

resource "azurerm_private_endpoint" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  subnet_id           = azurerm_subnet.main.id

  private_service_connection {
    name                           = "blob"
    is_manual_connection           = false
    private_connection_resource_id = azurerm_storage_account.main.id
    subresource_names              = ["blob"]
  }
}

resource "azurerm_log_analytics_workspace" "main" {
  name                = "demo-main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = "PerGB2018"
}

resource "azurerm_monitor_action_group" "main" {
  name                = "ops"
  resource_group_name = azurerm_resource_group.main.name
  short_name          = "ops"

  email_receiver {
    name          = "ops"
    email_address = "opsazurerm_example.main.com"
  }
}

resource "azurerm_monitor_metric_alert" "main" {
  name                = "full"
  resource_group_name = azurerm_resource_group.main.name
  scopes              = [azurerm_storage_account.main.id]

  criteria {
    metric_namespace = "Microsoft.Storage/storageAccounts"
    metric_name      = "Transactions"
    aggregation      = "Total"
    operator         = "GreaterThan"
    threshold        = 50
  }

  action {
    action_group_id = azurerm_monitor_action_group.main.id
  }
}

resource "azurerm_eventgrid_topic" "main" {
  name                = "orders"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
}

resource "azurerm_eventgrid_system_topic" "main" {
  name                   = "files"
  location               = "westeurope"
  resource_group_name    = azurerm_resource_group.main.name
  source_arm_resource_id = azurerm_storage_account.main.id
  topic_type             = "Microsoft.Storage.StorageAccounts"
}

resource "azurerm_eventgrid_event_subscription" "main" {
  name  = "files"
  scope = azurerm_storage_account.main.id

  webhook_endpoint {
    url = "https://example.com/hook"
  }
}

resource "azurerm_servicebus_namespace" "main" {
  name                = "demo-main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = "Premium"
  capacity            = 1
}

resource "azurerm_servicebus_queue" "main" {
  name         = "orders"
  namespace_id = azurerm_servicebus_namespace.main.id
}
