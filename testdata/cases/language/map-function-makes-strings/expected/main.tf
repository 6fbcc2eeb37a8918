variable "nodes" {
  default = "3"
}

resource "null_resource" "settings" {
  triggers = {
    value = jsonencode({ port = "80", clustered = var.nodes > 1 ? "1" : "0" })
  }
}

output "settings" {
  value = null_resource.settings.triggers.value
}
