module "key" {
  source = "./key"
  stack  = "blue"
}

output "key" {
  value = "${module.key.key}"
}
