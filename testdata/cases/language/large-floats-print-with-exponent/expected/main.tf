variable "bytes" {
  default = 2000000
}

resource "null_resource" "limit" {
  triggers = {
    value = format("%g", max(var.bytes, 1024))
  }
}

output "limit" {
  value = null_resource.limit.triggers.value
}
