data "terraform_remote_state" "net" {
  backend = "local"

  config = {
    path = "net.state"
  }
}

resource "null_resource" "app" {
  # TODO(tflift): resource-maps: 0.11 read any "true" or "false" in here as 1
  #   and 0; where that text matters, add `? 1 : 0`
  triggers = data.terraform_remote_state.net.outputs.tags
}

output "team" {
  value = null_resource.app.triggers.team
}
