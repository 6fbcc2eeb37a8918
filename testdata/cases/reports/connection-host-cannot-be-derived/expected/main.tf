variable "interface_id" {}

resource "azurerm_virtual_machine" "relay" {
  name                  = "relay"
  location              = "westeurope"
  resource_group_name   = "relay"
  vm_size               = "Standard_B1s"
  network_interface_ids = [var.interface_id]

  storage_os_disk {
    name          = "relay"
    create_option = "FromImage"
  }

  provisioner "remote-exec" {
    inline = ["uptime"]

    # TODO(tflift): connection-host: a connection now needs a `host`, which
    #   azurerm_virtual_machine does not give; set it to the machine's address
    connection {
      user = "ops"
    }
  }
}
