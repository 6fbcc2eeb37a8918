variable "hive" {
  default = "north"
}

variable "gateway" {
  default = "gateway.invalid"
}

variable "labels" {
  default = {
    keeper = "ada"
  }
}

locals {
  log  = "${path.module}/swarms.log"
  name = "${var.hive}-swarm"
}

resource "null_resource" "swarm" {
  count    = 2
  triggers = "${merge(var.labels, map("name", "${var.hive}-swarm"))}"

  connection {
    host = "${var.gateway}"
  }

  provisioner "local-exec" {
    when    = "destroy"
    command = "echo ${local.name} ${self.id} >> ${local.log}"
  }
}

output "name" {
  value = "${local.name}"
}
