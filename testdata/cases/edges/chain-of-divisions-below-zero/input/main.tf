variable "balance" {
  default = -5000
}

output "steps" {
  value = "${var.balance / 7 / 3 / 2} ${(var.balance / 9 + 1) / 4} ${var.balance / 100 / 100}"
}
