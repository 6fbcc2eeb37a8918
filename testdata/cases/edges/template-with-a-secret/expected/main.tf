resource "random_password" "admin" {
  length = 12
}

locals {
  login = "admin:${random_password.admin.result}"
}

resource "null_resource" "login" {
  triggers = {
    line = local.login
  }
}
