variable "port" {
  default = ""
}

output "suffix" {
  value = "${length(var.port) > 0 ? ":${var.port}" : "none"}"
}
