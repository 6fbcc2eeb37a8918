variable "city" {
  # TODO(tflift): unicode-text: this text is not in Unicode's composed form
  #   (NFC), to which later releases convert it; whatever stores or hashes it
  #   will change, so check the plan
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
