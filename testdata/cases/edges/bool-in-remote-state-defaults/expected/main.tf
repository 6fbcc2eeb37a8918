data "terraform_remote_state" "shared" {
  backend = "local"

  config = {
    path = "shared.tfstate"
  }

  defaults = {
    verbose = "1" # 0.11 read true as "1"
  }
}

output "flags" {
  value = "--verbose=${data.terraform_remote_state.shared.outputs.verbose}"
}
