variable "zones" {
  type    = list(string)
  default = ["a", "b", "c"]
}

resource "null_resource" "node" {
  count = floor((length(var.zones) * 3) / 2)

  triggers = {
    zone = var.zones[floor(count.index / 2)]
  }
}

output "zones" {
  value = null_resource.node.*.triggers.zone
}
