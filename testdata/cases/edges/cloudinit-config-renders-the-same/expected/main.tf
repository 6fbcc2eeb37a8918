data "cloudinit_config" "boot" {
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

data "cloudinit_config" "packed" {
  part {
    content = "echo packed"
  }
}

resource "null_resource" "host" {
  triggers = {
    user_data = data.cloudinit_config.boot.rendered
    packed    = data.cloudinit_config.packed.rendered
  }
}

output "user_data" {
  value = data.cloudinit_config.boot.rendered
}
