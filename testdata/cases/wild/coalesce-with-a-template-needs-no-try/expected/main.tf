variable "own_script" {
  default = ""
}

locals {
  boot = templatefile("${path.module}/boot.tpl", {
    role = "worker"
  })
}

output "script" {
  value = coalesce(var.own_script, local.boot)
}
