resource "random_password" "admin" {
  length = 12
}

locals {
  login = "admin:${random_password.admin.result}"
}

resource "null_resource" "login" {
  # TODO(tflift): sensitive-arguments: `triggers` holds a sensitive value, which
  #   Terraform 1.x records in the state; the first plan shows an update in
  #   place with the value unchanged, which is safe to apply
  triggers = {
    line = local.login
  }
}
