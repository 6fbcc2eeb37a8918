terraform {
  backend "azurerm" {
    storage_account_name = "states"
    container_name       = "states"
    key                  = "app.tfstate"
    tenant_id            = "00000000-0000-0000-0000-000000000003"
  }
}

data "terraform_remote_state" "network" {
  backend = "azurerm"

  config = {
    storage_account_name = "states"
    container_name       = "states"
    key                  = "network.tfstate"
    subscription_id      = "00000000-0000-0000-0000-000000000001"
  }
}
