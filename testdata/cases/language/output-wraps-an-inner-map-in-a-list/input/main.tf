variable "port" {
  default = "5432"
}

output "site" {
  value = {
    database = {
      port = "${var.port}"
    }
  }
}
