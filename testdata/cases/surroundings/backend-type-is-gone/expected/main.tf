terraform {
  # TODO(tflift): backends: Terraform 1.3 removed the swift backend; move the
  #   state first: with the release that runs it now, name another backend here
  #   and run `terraform init`, which offers to copy the state
  backend "swift" {
    container = "states"
  }
}

data "terraform_remote_state" "net" {
  # TODO(tflift): backends: Terraform 0.15 removed the atlas backend; move the
  #   state that this reads to another backend first, and name that here
  backend = "atlas"

  config = {
    name = "team/net"
  }
}
