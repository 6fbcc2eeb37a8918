provider "azurerm" {
  version = "~> 1.27"
}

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
  resource_group_name = "${azurerm_resource_group.shop.name}"

  security_rule {
    name                       = "https"
    priority                   = 100
    direction                  = "inbound"
    access                     = "allow"
    protocol                   = "${var.protocol}"
    source_port_range          = "*"
    destination_port_range     = "443"
    source_address_prefix      = "*"
    destination_address_prefix = "*"
  }
}

resource "azurerm_subnet" "web" {
  name                      = "web"
  resource_group_name       = "${azurerm_resource_group.shop.name}"
  virtual_network_name      = "shop"
  address_prefix            = "10.0.1.0/24"
  network_security_group_id = "${azurerm_network_security_group.web.id}"
}

resource "azurerm_public_ip" "web" {
  name                         = "web"
  location                     = "westeurope"
  resource_group_name          = "${azurerm_resource_group.shop.name}"
  public_ip_address_allocation = "static"
}

resource "azurerm_lb" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "${azurerm_resource_group.shop.name}"

  frontend_ip_configuration {
    name                 = "public"
    public_ip_address_id = "${azurerm_public_ip.web.id}"
  }
}

resource "azurerm_lb_backend_address_pool" "web" {
  name                = "web"
  resource_group_name = "${azurerm_resource_group.shop.name}"
  loadbalancer_id     = "${azurerm_lb.web.id}"
}

resource "azurerm_network_interface" "web" {
  count                = 2
  name                 = "web-${count.index}"
  location             = "westeurope"
  resource_group_name  = "${azurerm_resource_group.shop.name}"
  enable_ip_forwarding = true

  ip_configuration {
    name                                    = "primary"
    subnet_id                               = "${azurerm_subnet.web.id}"
    private_ip_address_allocation           = "dynamic"
    load_balancer_backend_address_pools_ids = ["${azurerm_lb_backend_address_pool.web.id}"]
  }
}

output "range" {
  value = "${azurerm_subnet.web.address_prefix}"
}
