variable "nodes" {
  default = 7
}

resource "null_resource" "quorum" {
  triggers = {
    value = floor(var.nodes / 2) + 1
  }
}

output "quorum" {
  value = null_resource.quorum.triggers.value
}

output "rounded" {
  value = "${floor(var.nodes / 4) * 4} ${floor(var.nodes / 2)}"
}
