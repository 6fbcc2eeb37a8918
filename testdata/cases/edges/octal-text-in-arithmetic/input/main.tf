variable "rack" {
  default = "010"
}

output "next" {
  value = "${var.rack + 1}"
}
