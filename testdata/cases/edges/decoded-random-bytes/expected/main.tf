resource "random_id" "key" {
  byte_length = 16
}

output "digest" {
  # TODO(tflift): rejected-arguments: this decodes bytes that are not UTF-8,
  #   which now fails; pass the base64 text on instead
  value = sha256(base64decode(random_id.key.b64_std))
}
