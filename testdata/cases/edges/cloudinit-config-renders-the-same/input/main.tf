data "template_cloudinit_config" "boot" {
  gzip          = false
  base64_encode = false

  part {
    filename     = "up.sh"
    content_type = "text/x-shellscript"
    content      = "echo up"
  }

  part {
    content = "packages: [jq]"
  }
}

data "template_cloudinit_config" "packed" {
  part {
    content = "echo packed"
  }
}

resource "null_resource" "host" {
  triggers {
    user_data = "${data.template_cloudinit_config.boot.rendered}"
    packed    = "${data.template_cloudinit_config.packed.rendered}"
  }
}

output "user_data" {
  value = "${data.template_cloudinit_config.boot.rendered}"
}
