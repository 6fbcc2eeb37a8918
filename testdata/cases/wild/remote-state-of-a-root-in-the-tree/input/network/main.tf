variable "shared" {
  default = true
}

resource "null_resource" "subnet" {
  count = 2
}

output "shared" {
  value = "${var.shared}"
}

output "subnets" {
  value = ["${null_resource.subnet.*.id}"]
}

output "first" {
  value = "${null_resource.subnet.0.id}"
}
