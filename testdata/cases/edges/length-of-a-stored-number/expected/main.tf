variable "port" {
  default = ""
}

output "suffix" {
  value = length(tostring(var.port)) > 0 ? ":${var.port}" : "none"
}
