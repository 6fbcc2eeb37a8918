# TODO(tflift): provider-upgrade: azurerm 2: A resource without tags now loses the tags that it was given elsewhere, as
#   by a policy. If the plan removes some, write them or add tags to ignore_changes. [id: provider]
resource "azurerm_resource_group" "shop" {
  name     = "shop"
  location = "westeurope"
}

variable "protocol" {
  default = "tcp"
}

resource "azurerm_network_security_group" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name

  security_rule {
    name                       = "https"
    priority                   = 100
    direction                  = "Inbound"
    access                     = "Allow"
    protocol                   = lookup({ tcp = "Tcp", udp = "Udp", icmp = "Icmp", ah = "Ah", esp = "Esp" }, lower(var.protocol), var.protocol)
    source_port_range          = "*"
    destination_port_range     = "443"
    source_address_prefix      = "*"
    destination_address_prefix = "*"
  }
}

# TODO(tflift): provider-upgrade: azurerm 2: `network_security_group_id` is now a resource of its own, written below.
#   Where the attachment exists already, the apply fails until you import it:
#   `terraform import azurerm_subnet_network_security_group_association.web SUBNET_ID` [id:
#   import-azurerm_subnet_network_security_group_association]
resource "azurerm_subnet" "web" {
  name                              = "web"
  resource_group_name               = azurerm_resource_group.shop.name
  virtual_network_name              = "shop"
  address_prefixes                  = ["10.0.1.0/24"]
  private_endpoint_network_policies = "Enabled"
}

resource "azurerm_subnet_network_security_group_association" "web" {
  subnet_id                 = azurerm_subnet.web.id
  network_security_group_id = azurerm_network_security_group.web.id
}

# TODO(tflift): provider-upgrade: azurerm 4: A Basic public address can no longer be created, so a plan that makes or
#   replaces this one fails. One that exists plans no change. Upgrade it in Azure, then write sku = "Standard" and
#   allocation_method = "Static". [id: basic-public-ip]
resource "azurerm_public_ip" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  allocation_method   = "Static"
  sku                 = "Basic"
}

resource "azurerm_lb" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.shop.name
  sku                 = "Basic"

  frontend_ip_configuration {
    name                 = "public"
    public_ip_address_id = azurerm_public_ip.web.id
  }
}

resource "azurerm_lb_backend_address_pool" "web" {
  name            = "web"
  loadbalancer_id = azurerm_lb.web.id
}

# TODO(tflift): provider-upgrade: azurerm 2: `load_balancer_backend_address_pools_ids` is now a resource of its own,
#   written below. Where the attachment exists already, the apply fails until you import it:
#   `terraform import azurerm_network_interface_backend_address_pool_association.web[KEY] 'INTERFACE_ID/ipConfigurations/NAME|ATTACHED_ID'`
#   [id: import-azurerm_network_interface_backend_address_pool_association]
resource "azurerm_network_interface" "web" {
  count                 = 2
  name                  = "web-${count.index}"
  location              = "westeurope"
  resource_group_name   = azurerm_resource_group.shop.name
  ip_forwarding_enabled = true

  ip_configuration {
    name                          = "primary"
    subnet_id                     = azurerm_subnet.web.id
    private_ip_address_allocation = "Dynamic"
  }

  lifecycle {
    ignore_changes = [dns_servers, internal_dns_name_label]
  }
}

resource "azurerm_network_interface_backend_address_pool_association" "web" {
  count = 2

  network_interface_id    = azurerm_network_interface.web[count.index].id
  ip_configuration_name   = "primary"
  backend_address_pool_id = azurerm_lb_backend_address_pool.web.id
}

output "range" {
  value = azurerm_subnet.web.address_prefixes[0]
}
