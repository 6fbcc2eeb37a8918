resource "null_resource" "node" {
  count = 2

  triggers {
    "a.b" = "${count.index}"
  }

  provisioner "local-exec" {
    command     = "echo ${self.triggers.a.b} ${self.id}"
    interpreter = ["sh", "-c"]

    environment {
      DEBUG = true
    }
  }
}

output "nodes" {
  value = "${null_resource.node.count}"
}
