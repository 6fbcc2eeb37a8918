data "archive_file" "code" {
  type        = "zip"
  source_dir  = "src"
  output_path = "code.zip"
  # TODO(tflift): provider-upgrade: archive 2: An entry with *, ?, [ or { is now
  #   a pattern, and leaves out every file that matches. It used to name only a
  #   file of that very name. Remove such an entry to keep the archive as it is.
  #   [id: file-excludes]
  excludes = ["*.log"]
}

resource "null_resource" "deploy" {
  triggers = {
    is_large = data.archive_file.code.output_size > 200 ? "yes" : "no"
  }
}

output "is_large" {
  value = null_resource.deploy.triggers.is_large
}
