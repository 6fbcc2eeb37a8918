data "terraform_remote_state" "shared" {
  backend = "local"

  config {
    path = "shared.tfstate"
  }

  defaults {
    verbose = true
  }
}

output "flags" {
  value = "--verbose=${data.terraform_remote_state.shared.verbose}"
}
