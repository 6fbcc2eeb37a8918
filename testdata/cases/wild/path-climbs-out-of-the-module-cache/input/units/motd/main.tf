data "template_file" "motd" {
  template = "${file("${path.module}/motd.tpl")}"

  vars {
    texts = "${path.module}/../../../texts"
  }
}

output "text" {
  value = "${data.template_file.motd.rendered}"
}
