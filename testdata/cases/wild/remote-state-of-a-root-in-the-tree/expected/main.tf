data "terraform_remote_state" "network" {
  backend = "local"

  config = {
    path = "network/terraform.tfstate"
  }
}

resource "random_shuffle" "subnets" {
  input = concat(data.terraform_remote_state.network.outputs.subnets, [data.terraform_remote_state.network.outputs.first])

  keepers = {
    shared = data.terraform_remote_state.network.outputs.shared
  }
}
