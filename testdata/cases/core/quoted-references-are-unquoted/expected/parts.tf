variable "admin_token" {
  default = "b25l"
}

resource "docker_image" "wiki" {
  name = "wiki:4"
}

resource "docker_secret" "admin" {
  name = "admin"
  # TODO(tflift): unquote-references: a name that stood in plain quotes is now a
  #   reference, so this value changes
  data = var.admin_token
}
