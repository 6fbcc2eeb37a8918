variable "zones" {
  type    = list(string)
  default = ["north", "south"]
}

locals {
  node = [for index in range(length(var.zones)) : templatefile("${path.module}/node.tpl", {
    number = index + 1
    zone   = var.zones[index]
  })]
}

output "all" {
  value = join("", local.node)
}

output "second" {
  value = local.node[1]
}
