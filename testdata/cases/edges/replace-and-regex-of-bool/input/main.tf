variable "on" {
  default = "true"
}

variable "bare" {
  default = true
}

resource "null_resource" "node" {
  count = "${replace(replace(var.on, "/true/", 1), "/false/", 0)}"
}

resource "null_resource" "other" {
  count = "${replace(var.bare, "/true/", 5)}"
}

output "counts" {
  value = "${null_resource.node.count + null_resource.other.count}"
}
