resource "tls_private_key" "ca" {
  algorithm = "RSA"
}

resource "tls_self_signed_cert" "ca" {
  key_algorithm         = "${tls_private_key.ca.algorithm}"
  private_key_pem       = "${tls_private_key.ca.private_key_pem}"
  validity_period_hours = 8760
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "example.com"
  }
}
