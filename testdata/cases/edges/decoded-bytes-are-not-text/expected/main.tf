variable "key" {
  default = "/+7dzA=="
}

output "digest" {
  # TODO(tflift): rejected-arguments: this decodes bytes that are not UTF-8,
  #   which now fails; pass the base64 text on instead
  value = md5(base64decode(var.key))
}
