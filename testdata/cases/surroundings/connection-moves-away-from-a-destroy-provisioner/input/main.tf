variable "gateway" {}

resource "null_resource" "swarm" {
  connection {
    host = "${var.gateway}"
    user = "keeper" # has no sudo
  }

  provisioner "file" {
    source      = "join.sh"
    destination = "/tmp/join.sh"
  }

  provisioner "remote-exec" {
    inline = ["sh /tmp/join.sh"]

    connection {
      timeout = "10m"
    }
  }

  provisioner "local-exec" {
    when    = "destroy"
    command = "rm -f swarm.key"
  }
}
