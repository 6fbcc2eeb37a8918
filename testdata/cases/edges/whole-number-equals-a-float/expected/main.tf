variable "nodes" {
  default = 7
}

output "same" {
  value = 2 == floor(var.nodes / 3.0)
}
