variable "nodes" {
  default = 7
}

output "half" {
  value = floor(var.nodes / 2)
}
