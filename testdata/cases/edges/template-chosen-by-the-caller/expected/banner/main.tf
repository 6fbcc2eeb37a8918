variable "template" {
  default = ""
}

locals {
  banner = templatefile(var.template == "" ? "${path.module}/plain.tpl" : var.template, {
    who = "owners"
  })
}

output "text" {
  value = local.banner
}
