variable "city" {
  # TODO(tflift): unicode-text: later releases convert this text to Unicode NFC,
  #   so whatever stores or hashes it will change
  default = "Zu\u0308rich"
}

resource "null_resource" "digest" {
  triggers = {
    value = md5(var.city)
  }
}

output "digest" {
  value = null_resource.digest.triggers.value
}
