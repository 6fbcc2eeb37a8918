variable "used" {}

output "spare" {
  value = ((128 - var.used) - (128 - var.used) % 3) / 3
}
