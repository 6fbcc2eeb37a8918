resource "tls_private_key" "ca" {
  algorithm = "RSA"
}

# TODO(tflift): provider-replacement: tls 4: A certificate made by tls 3.1 or
#   earlier is issued again, from the same private key, and whatever holds its
#   text changes with it. No code prevents that. Plan for the new certificate,
#   or leave tls out of --providers. [id: self-signed-cert]
resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  validity_period_hours = 8760
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "example.com"
  }
}
