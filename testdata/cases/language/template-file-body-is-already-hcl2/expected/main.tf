locals {
  script = templatefile("script.tpl", {
    nodes = "7"
  })
}

resource "null_resource" "script" {
  triggers = {
    value = local.script
  }
}

output "script" {
  value = null_resource.script.triggers.value
}
