data "archive_file" "code" {
  type = "zip"
  # TODO(tflift): plan-time-values: `uuid()` now has no value until apply, so
  #   data.archive_file.code is unknown in every plan; use a fixed value
  output_path             = "build/${uuid()}.zip"
  source_content          = "exit 0"
  source_content_filename = "run.sh"
}

resource "null_resource" "deploy" {
  triggers = {
    digest = data.archive_file.code.output_base64sha256
  }
}
