locals {
  # TODO(tflift): template-functions: 1.x lacks the `list()` or `map()` in this
  #   template, which is also read as it stands; render a copy that has brackets
  #   and braces
  motd = templatefile("motd.tpl", {})
}

resource "null_resource" "motd" {
  triggers = {
    source = file("motd.tpl")
    text   = local.motd
  }
}
