locals {
  probe = templatefile("${path.module}/probe.sh.tpl", {
    site = "shop.invalid"
  })
}

output "script" {
  value = local.probe
}
