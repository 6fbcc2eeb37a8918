variable "enabled" {
  default = "True"
}

output "summary" {
  value = "${var.enabled} is ${contains(["1", "t", "true"], lower(var.enabled)) ? "on" : "off"}"
}
