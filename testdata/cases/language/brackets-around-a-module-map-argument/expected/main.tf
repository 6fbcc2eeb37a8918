variable "tags" {
  type    = map(string)
  default = { team = "ops" }
}

module "node" {
  source = "./node"
  tags   = var.tags
}

output "tags" {
  value = module.node.tags
}
