module "part" {
  source = "./part"
}

output "port" {
  value = "${lookup(module.part.site["db"], "port")}"
}
