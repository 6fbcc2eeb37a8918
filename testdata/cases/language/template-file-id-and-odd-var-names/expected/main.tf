locals {
  motd = templatefile("motd.tpl", {
    name = "web"
  })
}

resource "null_resource" "revision" {
  triggers = {
    value = sha256(local.motd)
  }
}

output "revision" {
  value = null_resource.revision.triggers.value
}
