variable "names" {
  default = []
}

variable "tags" {
  default = {}
}

resource "random_shuffle" "names" {
  input = ["x", "${var.names}"]

  keepers = "${var.tags}"
}

output "n" {
  value = "${length(var.names) == 0 ? "none" : element(concat(var.names, list("")), 0)}"
}
