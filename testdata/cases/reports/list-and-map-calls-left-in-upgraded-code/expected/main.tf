variable "body" {
  type = string
}

data "archive_file" "bundle" {
  type        = "zip"
  output_path = "bundle.zip"

  dynamic "source" {
    for_each = flatten([{ name = "notes.txt", text = "draft" }])
    content {
      filename = source.value["name"]
      content  = join("\n", [source.value["text"], var.body])
    }
  }
}
