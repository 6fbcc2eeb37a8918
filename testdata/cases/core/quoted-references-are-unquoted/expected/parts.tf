variable "admin_token" {
  default = "b25l"
}

resource "docker_image" "wiki" {
  name = "wiki:4"
}

resource "docker_secret" "admin" {
  name = "admin"
  # TODO(tflift): unquote-references: `var.admin_token` stood in plain quotes
  #   and is now a reference, which changes this value; if the text was meant,
  #   restore it under `# tflift-ignore: unquote-references`
  data = var.admin_token
}
