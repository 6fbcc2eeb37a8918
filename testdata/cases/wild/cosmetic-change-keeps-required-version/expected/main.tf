terraform {
  required_version = ">= 0.12"
}

variable "name" {
  type = string
}

output "name" {
  value = var.name
}

output "loud" {
  value = upper(var.name)
}
