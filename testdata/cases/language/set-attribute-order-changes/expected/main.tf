variable "skipped" {
  type    = list(string)
  default = ["a", "b", "c", "d", "e"]
}

data "archive_file" "site" {
  type        = "zip"
  source_dir  = "site"
  output_path = "site.zip"
  excludes    = var.skipped
}

resource "null_resource" "upload" {
  triggers = {
    # TODO(tflift): set-order: `data.archive_file.site.excludes` is a set, whose
    #   order has changed; run with --state to keep it [id: position]
    skipped = join(",", data.archive_file.site.excludes)
  }
}
