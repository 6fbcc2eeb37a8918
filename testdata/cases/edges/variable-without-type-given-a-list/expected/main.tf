variable "names" {
  type    = list(string)
  default = []
}

variable "tags" {
  type    = map(string)
  default = {}
}

resource "random_shuffle" "names" {
  input = concat(["x"], var.names)

  keepers = var.tags
}

output "n" {
  value = length(var.names) == 0 ? "none" : element(concat(var.names, [""]), 0)
}
