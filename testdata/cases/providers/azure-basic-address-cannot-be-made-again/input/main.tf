provider "azurerm" {
  features {}
}

resource "azurerm_public_ip" "gate" {
  name                = "gate"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
}
