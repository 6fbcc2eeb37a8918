locals {
  # TODO(tflift): template-functions: 1.x lacks the `list()` or `map()` in this
  #   template, which is also read as it stands; render a copy that has brackets
  #   and braces
  roster = templatefile("${path.module}/bundle/roster.tpl", {
    lead = "ada"
  })
}

data "archive_file" "bundle" {
  type        = "zip"
  source_dir  = "${path.module}/bundle"
  output_path = "bundle.zip"
}

output "roster" {
  value = local.roster
}
