variable "hive" {
  default = "north"
}

variable "gateway" {
  default = "gateway.invalid"
}

variable "labels" {
  type = map(string)
  default = {
    keeper = "ada"
  }
}

locals {
  log  = "${abspath(path.module)}/swarms.log"
  name = "${var.hive}-swarm"
}

resource "null_resource" "swarm" {
  count    = 2
  triggers = merge(var.labels, { name = "${var.hive}-swarm" })

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.triggers.name} ${self.id} >> ${abspath(path.module)}/swarms.log"
  }
}

output "name" {
  value = local.name
}
