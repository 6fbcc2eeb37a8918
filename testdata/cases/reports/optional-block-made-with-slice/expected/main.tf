variable "notice" {
  type = any

  default = {
    filename = "NOTICE"
    content  = "internal use"
  }
}

data "archive_file" "bundle" {
  type        = "zip"
  output_path = "bundle.zip"

  dynamic "source" {
    for_each = slice([var.notice], 0, length(var.notice) > 0 ? 1 : 0)

    content {
      content  = source.value.content
      filename = source.value.filename
    }
  }
}

output "sha" {
  value = data.archive_file.bundle.output_sha
}
