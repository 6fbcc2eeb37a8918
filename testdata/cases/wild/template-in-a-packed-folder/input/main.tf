data "template_file" "roster" {
  template = "${file("${path.module}/bundle/roster.tpl")}"

  vars {
    lead = "ada"
  }
}

data "archive_file" "bundle" {
  type        = "zip"
  source_dir  = "${path.module}/bundle"
  output_path = "bundle.zip"
}

output "roster" {
  value = "${data.template_file.roster.rendered}"
}
