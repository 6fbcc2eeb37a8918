terraform {
  backend "azure" {
    storage_account_name = "states"
    container_name       = "states"
    key                  = "app.tfstate"
    arm_tenant_id        = "00000000-0000-0000-0000-000000000003"
  }
}

data "terraform_remote_state" "network" {
  backend = "azure"

  config {
    storage_account_name = "states"
    container_name       = "states"
    key                  = "network.tfstate"
    arm_subscription_id  = "00000000-0000-0000-0000-000000000001"
  }
}
