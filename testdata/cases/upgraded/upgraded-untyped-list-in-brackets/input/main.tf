variable "rows" {
  default = ["a", "b"]
}

locals {
  rows = [var.rows, "spare"]
}

output "rows" {
  value = join(",", local.rows)
}
