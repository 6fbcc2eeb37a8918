variable "zones" {
  default = ["a", "b"]
}

output "rule" {
  value = "${replace(format("%*s", length(var.zones), ""), " ", "-")} ${format("%s:%*d", "n", 3, 7)}"
}
