variable "format" {}

variable "list" {
  type = list(string)
}

output "all" {
  value = "${var.format} ${var.list[0]}"
}
