variable "aliased" {
  default = true
}

variable "public" {
  default = true
}

resource "null_resource" "record" {
  count = "${var.aliased ? var.public : 0}"
}

output "records" {
  value = "${null_resource.record.count}"
}
