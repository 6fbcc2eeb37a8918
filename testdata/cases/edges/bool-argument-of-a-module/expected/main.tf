module "node" {
  source = "./node"
  debug  = "1" # 0.11 read true as "1"
  spare  = false
}

output "options" {
  value = module.node.options
}
