resource "random_id" "suffix" {
  byte_length = 8
  prefix      = "shop-"
}

resource "random_string" "token" {
  length = 12
  number = false
}

resource "tls_private_key" "deploy" {
  algorithm = "ECDSA"
}

resource "local_file" "name" {
  filename = "out/name.txt"
  content  = "${random_id.suffix.b64}"
}

resource "local_file" "marker" {
  filename = "out/marker"
}

data "archive_file" "code" {
  type                    = "zip"
  source_content          = "print(1)"
  source_content_filename = "main.py"
  output_path             = "out/code.zip"
}

resource "null_resource" "deploy" {
  triggers {
    code  = "${data.archive_file.code.output_base64sha256}"
    key   = "${tls_private_key.deploy.public_key_pem}"
    token = "${random_string.token.result}"
  }
}

output "code" {
  value = "${data.archive_file.code.output_base64sha256}"
}
