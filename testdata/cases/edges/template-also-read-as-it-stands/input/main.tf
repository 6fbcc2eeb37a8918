data "template_file" "motd" {
  template = "${file("motd.tpl")}"
}

resource "null_resource" "motd" {
  triggers {
    source = "${file("motd.tpl")}"
    text   = "${data.template_file.motd.rendered}"
  }
}
