variable "aliased" {
  default = true
}

variable "public" {
  default = true
}

resource "null_resource" "record" {
  count = var.aliased ? (var.public ? 1 : 0) : 0
}

output "records" {
  value = length(null_resource.record)
}
