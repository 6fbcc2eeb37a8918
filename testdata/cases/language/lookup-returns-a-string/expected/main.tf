variable "ports" {
  type    = map(string)
  default = { web = 80 }
}

output "summary" {
  value = "${lookup(var.ports, "web") == "80"} ${lookup(var.ports, "db", 0) == "0"}"
}
