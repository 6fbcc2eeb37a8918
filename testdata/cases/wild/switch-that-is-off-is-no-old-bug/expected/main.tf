variable "with_gateway" {
  type    = string
  default = false
}

resource "null_resource" "gateway" {
  count = var.with_gateway == "true" ? 1 : 0
}

output "mode" {
  value = var.with_gateway == "true" ? "routed" : "closed"
}
