variable "name" {
  default = "primary"
}

output "parts" {
  value = "${substr(var.name, -3, -1)} ${substr(var.name, -3, 2)} [${substr(var.name, -3, 0)}] ${substr(var.name, 0, min(3, length(var.name)))}"
}
