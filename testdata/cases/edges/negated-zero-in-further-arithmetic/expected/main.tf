variable "shift" {
  default = 0
}

locals {
  back = -var.shift + 0
}

output "offsets" {
  value = "${(-var.shift + 0) * 0.5} ${var.shift > 5 ? 5 : local.back}"
}

output "remainders" {
  value = "${- 3 * var.shift % 2 + 0} ${- var.shift + -var.shift + 0}"
}

output "chosen" {
  value = (var.shift > 5 ? 5 : -var.shift) * 2 + 0
}
