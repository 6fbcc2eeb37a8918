variable "a" {
  default = 1
}

variable "b" {
  type    = "string"
  default = true
}

resource "null_resource" "node" {
  count = "${var.a && var.b ? 1 : 0}"
}

resource "null_resource" "other" {
  count = "${var.b * var.a}"
}

output "not" {
  value = "${!var.a} ${var.a ? "x" : "y"} ${signum(var.b)} ${element(list("p", "q"), var.b)}"
}
