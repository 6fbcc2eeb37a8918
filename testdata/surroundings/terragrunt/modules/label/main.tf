variable "parts" {
  type = "list"
}

output "text" {
  value = "${join("-", var.parts)}"
}
