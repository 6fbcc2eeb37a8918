data "terraform_remote_state" "net" {
  backend   = "local"
  workspace = "default"

  config = {
    path = "net.state"
  }
}

output "stage" {
  value = try(data.terraform_remote_state.net.outputs.environment, data.terraform_remote_state.net.workspace)
}
