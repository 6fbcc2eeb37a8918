resource "null_resource" "first" {}

locals {
  motd = "hello web"
}

resource "null_resource" "second" {
  triggers = {
    motd = local.motd
  }

  depends_on = [null_resource.first]
}

output "motd" {
  value = length(null_resource.second.*.id)
}
