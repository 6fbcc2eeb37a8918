module "motd" {
  source = "./units/motd"
}

output "motd" {
  value = "${module.motd.text}"
}
