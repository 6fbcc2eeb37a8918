variable "format" {}

variable "list" {
  type = "list"
}

output "all" {
  value = "${var.format} ${var.list[0]}"
}
