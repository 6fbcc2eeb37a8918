variable "cluster" {
  default = "main"
}

resource "null_resource" "member" {
  triggers = {
    cluster = var.cluster
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo leaving ${self.triggers.cluster}"
  }
}

output "triggers" {
  value = null_resource.member.triggers
}
