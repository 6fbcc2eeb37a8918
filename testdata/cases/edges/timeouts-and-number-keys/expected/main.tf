variable "zones" {
  type = map(string)
  default = {
    "0" = "a"
    "1" = "b"
  }
}

resource "null_resource" "node" {
  count = 2

  triggers = {
    zone  = lookup(var.zones, count.index)
    again = var.zones[count.index]
  }
}

output "zones" {
  value = null_resource.node.*.triggers.zone
}
