provider "azurerm" {
  features {}
}

# TODO(tflift): provider-upgrade: azurerm 4: A Basic public address can no
#   longer be created, so a plan that makes or replaces this one fails. One that
#   exists plans no change. Upgrade it in Azure, then write sku = "Standard" and
#   allocation_method = "Static". [id: basic-public-ip]
resource "azurerm_public_ip" "gate" {
  name                = "gate"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Basic"
}
