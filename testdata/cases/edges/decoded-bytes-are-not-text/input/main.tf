variable "key" {
  default = "/+7dzA=="
}

output "digest" {
  value = "${md5(base64decode(var.key))}"
}
