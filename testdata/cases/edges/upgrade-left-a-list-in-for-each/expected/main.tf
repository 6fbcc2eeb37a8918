terraform {
  required_version = ">= 0.12"
}

variable "parts" {
  type = any
}

data "archive_file" "bundle" {
  type        = "zip"
  output_path = "bundle.zip"

  dynamic "source" {
    for_each = var.parts
    content {
      content  = source.value.content
      filename = source.value.filename
    }
  }
}
