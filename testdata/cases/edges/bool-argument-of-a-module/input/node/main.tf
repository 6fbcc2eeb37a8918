variable "debug" {}

variable "spare" {
  type = "string"
}

resource "null_resource" "spare" {
  count = "${var.spare}"
}

resource "null_resource" "main" {
  count = "${var.debug}"

  triggers {
    debug = "${var.debug}"
  }
}

output "options" {
  value = "debug=${var.debug}"
}
