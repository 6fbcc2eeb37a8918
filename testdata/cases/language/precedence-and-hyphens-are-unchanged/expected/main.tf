variable "n" {
  default = 5
}

variable "n-1" {
  default = "named"
}

output "hyphens" {
  value = "${var.n-1} ${var.n -1} ${length("abc")-1}"
}

output "sums" {
  value = "${10 - (3 - 2)} ${(1 + 2) * 3} ${2 * 3 % 4} ${-(1 + var.n)}"
}

output "logic" {
  value = !(var.n > 1 && var.n < 3) || false ? "a" : var.n > 9 ? "b" : "c"
}
