variable "nodes" {
  default = 7
}

output "same" {
  value = "${2 == var.nodes / 3.0}"
}
