variable "audited" {
  type    = bool
  default = true
}

resource "null_resource" "trail" {
  # TODO(tflift): never-equal: a bool and a number are never equal, though 0.11
  #   converted them; give both one type
  count = var.audited == 1 ? 1 : 0
}

resource "null_resource" "archive" {
  # TODO(tflift): never-equal: a bool and a string are never equal, though 0.11
  #   converted them; give both one type
  count = var.audited == "true" ? 1 : 0
}
