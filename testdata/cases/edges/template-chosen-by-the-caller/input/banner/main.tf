variable "template" {
  default = ""
}

data "template_file" "banner" {
  template = "${file(var.template == "" ? "${path.module}/plain.tpl" : var.template)}"

  vars {
    who = "owners"
  }
}

output "text" {
  value = "${data.template_file.banner.rendered}"
}
