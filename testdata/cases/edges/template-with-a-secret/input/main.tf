resource "random_password" "admin" {
  length = 12
}

data "template_file" "login" {
  template = "admin:$${password}"

  vars {
    password = "${random_password.admin.result}"
  }
}

resource "null_resource" "login" {
  triggers {
    line = "${data.template_file.login.rendered}"
  }
}
