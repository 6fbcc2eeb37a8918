variable "n" {
  default = "-7"
}

output "all" {
  value = "${var.n % 3} ${(var.n - var.n % 2) / 2} ${1024 * 1024 * 1024 * 50} ${pow(2, 10)} ${format("%g", pow(2, 30))} ${floor(7.5)} ${abs(var.n)} ${abs(var.n) / 2}"
}
