locals {
  service = templatefile("service.tpl", {
    name = "mail"
  })
}

output "service" {
  value = local.service
}
