variable "rows" {
  default = ["a", "b"]
}

locals {
  rows = concat(var.rows, ["spare"])
}

output "rows" {
  value = join(",", local.rows)
}
