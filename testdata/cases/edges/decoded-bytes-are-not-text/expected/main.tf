variable "key" {
  default = "/+7dzA=="
}

output "digest" {
  # TODO(tflift): rejected-arguments: this decodes bytes that are not UTF-8,
  #   which later releases cannot hold in a string; pass the base64 text on, to
  #   an argument that takes it
  value = md5(base64decode(var.key))
}
