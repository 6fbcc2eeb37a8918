locals {
  hosts = templatefile("hosts.tpl", {
    host = "db"
  })
}

output "hosts" {
  value = local.hosts
}
