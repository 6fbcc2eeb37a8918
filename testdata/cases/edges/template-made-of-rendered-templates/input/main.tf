data "template_file" "greeting" {
  template = "${file("greeting.tpl")}"

  vars {
    visitors = 3
  }
}

data "template_file" "page" {
  template = "<p>${data.template_file.greeting.rendered}</p>"
}

output "page" {
  value = "${data.template_file.page.rendered}"
}
