data "terraform_remote_state" "app" {
  backend = "local"

  config {
    path = "../app/terraform.tfstate"
  }
}

resource "random_id" "report" {
  byte_length = 4

  keepers {
    instances = "${join(",", data.terraform_remote_state.app.instances)}"
  }
}
