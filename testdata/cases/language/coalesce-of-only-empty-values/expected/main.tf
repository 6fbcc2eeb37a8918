variable "name" {
  default = ""
}

variable "zones" {
  type    = any
  default = []
}

resource "null_resource" "node" {
  count = 0
}

output "name" {
  value = try(coalesce(var.name, join("", null_resource.node.*.id)), "")
}

output "zones" {
  value = try(coalescelist(var.zones, null_resource.node.*.id), [])
}
