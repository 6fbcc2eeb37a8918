locals {
  host = [for index in range(2) : templatefile("host.tpl", {
    number = index + 1
  })]
}

output "all" {
  value = local.host
}

output "picked" {
  value = "${local.host[1]}${element(local.host, 2)}"
}
