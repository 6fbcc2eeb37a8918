variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "rule" {
  value = "${replace(format("%${length(var.zones)}s", ""), " ", "-")} ${format("%s:%${3}d", "n", 7)}"
}
