variable "text" {}

resource "null_resource" "marker" {
  triggers {
    text = "${var.text}"
  }
}
