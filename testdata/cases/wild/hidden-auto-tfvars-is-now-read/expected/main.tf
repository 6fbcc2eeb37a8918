variable "size" {
  default = "small"
}

output "size" {
  value = var.size
}
