data "template_file" "script" {
  template = <<EOT
echo $$$${HOME} $${upper(name)} $${count + 1} $${on}
%{ if on == "1" }yes%{ endif }
EOT

  vars {
    name  = "web"
    count = 3
    on    = true
  }
}

output "script" {
  value = "${data.template_file.script.rendered}"
}
