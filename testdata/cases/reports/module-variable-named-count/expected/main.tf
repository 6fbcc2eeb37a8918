module "nodes" {
  source      = "./nodes"
  count_value = 2
}

output "names" {
  value = module.nodes.names
}
