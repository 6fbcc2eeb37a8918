module "node" {
  source = "./node"
  debug  = true
  spare  = false
}

output "options" {
  value = "${module.node.options}"
}
