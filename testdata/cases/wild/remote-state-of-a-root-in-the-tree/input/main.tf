data "terraform_remote_state" "network" {
  backend = "local"

  config {
    path = "network/terraform.tfstate"
  }
}

resource "random_shuffle" "subnets" {
  input = ["${data.terraform_remote_state.network.subnets}", "${data.terraform_remote_state.network.first}"]

  keepers {
    shared = "${data.terraform_remote_state.network.shared}"
  }
}
