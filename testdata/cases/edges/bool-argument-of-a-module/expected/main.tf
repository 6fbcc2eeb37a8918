module "node" {
  source = "./node"
  debug  = "1"
  spare  = false
}

output "options" {
  value = module.node.options
}
