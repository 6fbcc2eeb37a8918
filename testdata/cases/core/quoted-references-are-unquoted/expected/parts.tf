variable "admin_token" {
  default = "b25l"
}

resource "docker_image" "wiki" {
  name = "wiki:4"
}

resource "docker_secret" "admin" {
  name = "admin"
  # TODO(tflift): unquote-references: `var.admin_token` stood in plain quotes
  #   and is now a reference, so this value changes
  data = var.admin_token
}
