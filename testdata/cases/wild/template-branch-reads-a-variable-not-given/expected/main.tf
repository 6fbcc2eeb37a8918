locals {
  replica = templatefile("${path.module}/node.tpl", {
    licence = null
    kind    = "replica"
  })
}

output "settings" {
  value = local.replica
}
