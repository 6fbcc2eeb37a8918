locals {
  bundle = "${path.module}/bundle.bin"
}

output "encoded" {
  value = filebase64("${path.module}/bundle.bin")
}

resource "null_resource" "digest" {
  triggers = {
    value = filebase64sha256(local.bundle)
  }
}

output "digest" {
  value = null_resource.digest.triggers.value
}
