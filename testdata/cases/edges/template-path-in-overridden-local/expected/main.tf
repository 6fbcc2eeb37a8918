locals {
  banner = "${path.module}/plain.tpl"
}

locals {
  banner_template = templatefile(local.banner, {
    site = "north"
    open = "true"
  })
}

resource "null_resource" "sign" {
  triggers = {
    text = local.banner_template
  }
}

output "banner" {
  value = local.banner_template
}
