variable "gateway" {}

resource "null_resource" "swarm" {
  provisioner "file" {
    source      = "join.sh"
    destination = "/tmp/join.sh"

    connection {
      host = var.gateway
      user = "keeper" # has no sudo
    }
  }

  provisioner "remote-exec" {
    inline = ["sh /tmp/join.sh"]

    connection {
      host    = var.gateway
      timeout = "10m"
      user    = "keeper"
    }
  }

  provisioner "local-exec" {
    when    = destroy
    command = "rm -f swarm.key"
  }
}
