variable "enabled" {
  type    = string
  default = "true"
}

resource "null_resource" "node" {
  count = var.enabled == "true" ? 1 : 0
}

output "nodes" {
  value = length(null_resource.node.*.id)
}
