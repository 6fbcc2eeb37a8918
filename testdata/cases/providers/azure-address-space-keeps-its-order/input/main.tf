provider "azurerm" {
  version = "~> 1.44"
}

variable "ranges" {
  default = ["10.9.0.0/16", "10.1.0.0/16"]
}

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = "network"
  address_space       = "${var.ranges}"
}

resource "azurerm_subnet" "web" {
  name                 = "web"
  resource_group_name  = "network"
  virtual_network_name = "${azurerm_virtual_network.main.name}"
  address_prefix       = "${cidrsubnet(azurerm_virtual_network.main.address_space[0], 8, 1)}"
}
