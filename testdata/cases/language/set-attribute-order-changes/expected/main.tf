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
    # TODO(tflift): set-order: `data.archive_file.site.excludes` is a set, which
    #   0.11 ordered by hash and later releases sort, and its order is used; if
    #   the plan shows changes, list its elements in the order that the state
    #   has
    skipped = join(",", data.archive_file.site.excludes)
  }
}
