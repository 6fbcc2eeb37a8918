variable "ports" {
  type    = list(string)
  default = [80, 443]
}

variable "port" {
  type    = string
  default = "443"
}

output "summary" {
  value = "${contains(var.ports, var.port)} ${index(split(",", "1,2"), "2")}"
}
