variable "used" {
  default = 10
}

variable "quota" {
  default = 3
}

output "spare" {
  value = "${((var.quota - var.used) - (var.quota - var.used) % 2) / 2} ${(var.quota - var.used) % 2}"
}
