locals {
  linux = {
    disable_password_authentication = true

    ssh_keys = [{
      path     = "/home/ops/.ssh/authorized_keys"
      key_data = "ssh-rsa placeholder"
    }]
  }
}

resource "azurerm_virtual_machine" "relay" {
  name                  = "relay"
  location              = "westeurope"
  resource_group_name   = "relay"
  vm_size               = "Standard_B1s"
  network_interface_ids = ["nic"]

  os_profile_linux_config {
    disable_password_authentication = local.linux.disable_password_authentication

    dynamic "ssh_keys" {
      for_each = local.linux.ssh_keys

      content {
        key_data = ssh_keys.value.key_data
        path     = ssh_keys.value.path
      }
    }
  }

  storage_os_disk {
    name          = "relay"
    create_option = "FromImage"
  }
}
