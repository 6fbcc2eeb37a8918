resource "random_id" "key" {
  byte_length = 16
}

output "digest" {
  value = "${sha256(base64decode(random_id.key.b64_std))}"
}
