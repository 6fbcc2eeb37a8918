resource "null_resource" "first" {}

data "template_file" "motd" {
  template   = "hello $${name}"
  depends_on = ["null_resource.first"]

  vars {
    name = "web"
  }
}

resource "null_resource" "second" {
  triggers {
    motd = "${data.template_file.motd.rendered}"
  }
}

output "motd" {
  value = "${length(null_resource.second.*.id)}"
}
