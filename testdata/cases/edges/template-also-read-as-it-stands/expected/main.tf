locals {
  # TODO(tflift): template-functions: this template calls `list()` or `map()`,
  #   which Terraform 1.x lacks, and editing it would change what else reads the
  #   file; give the template a copy of its own with brackets and braces
  motd = templatefile("motd.tpl", {})
}

resource "null_resource" "motd" {
  triggers = {
    source = file("motd.tpl")
    text   = local.motd
  }
}
