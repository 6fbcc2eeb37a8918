data "template_file" "greeting" {
  template = "hello"
}

resource "random_pet" "1st" {
  prefix = "${data.template_file.greeting.rendered}"
}
