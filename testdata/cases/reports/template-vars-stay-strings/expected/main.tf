variable "zones" {
  type    = list(string)
  default = ["north"]
}

locals {
  mode = templatefile("${path.module}/mode.tpl", {
    peers = tostring(length(var.zones))
  })
}

output "mode" {
  value = local.mode
}
