variable "nodes" {
  default = 3
}

resource "null_resource" "weight" {
  triggers = {
    value = pow(1.0 / var.nodes, 1)
  }
}

output "weight" {
  value = null_resource.weight.triggers.value
}
