variable "balance" {
  default = -5000
}

output "steps" {
  value = "${parseint(split(".", parseint(split(".", (var.balance - var.balance % 7) / 7 / 3)[0], 10) / 2)[0], 10)} ${parseint(split(".", ((var.balance - var.balance % 9) / 9 + 1) / 4)[0], 10)} ${parseint(split(".", (var.balance - var.balance % 100) / 100 / 100)[0], 10)}"
}
