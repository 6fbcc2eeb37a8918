resource "random_id" "key" {
  byte_length = 16
}

output "digest" {
  # TODO(tflift): rejected-arguments: this decodes bytes that are not UTF-8,
  #   which later releases cannot hold in a string; pass the base64 text on, to
  #   an argument that takes it
  value = sha256(base64decode(random_id.key.b64_std))
}
