data "template_file" "service" {
  template = "${file("service.tpl")}"

  vars {
    name = "mail"
  }
}

output "service" {
  value = "${data.template_file.service.rendered}"
}
