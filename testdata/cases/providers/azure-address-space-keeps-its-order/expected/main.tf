variable "ranges" {
  type    = list(string)
  default = ["10.9.0.0/16", "10.1.0.0/16"]
}

# TODO(tflift): provider-upgrade: azurerm 2: A resource without tags now loses
#   the tags that it was given elsewhere, as by a policy. If the plan removes
#   some, write them or add tags to ignore_changes. [id: provider]
resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = "network"
  address_space       = var.ranges
}

resource "azurerm_subnet" "web" {
  name                              = "web"
  resource_group_name               = "network"
  virtual_network_name              = azurerm_virtual_network.main.name
  address_prefixes                  = [cidrsubnet(var.ranges[0], 8, 1)]
  private_endpoint_network_policies = "Enabled"
}
