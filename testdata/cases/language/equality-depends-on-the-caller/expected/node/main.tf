variable "port" {
  type = string
}

output "scheme" {
  value = var.port == "443" ? "https" : "http"
}
