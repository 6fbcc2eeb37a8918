resource "null_resource" "node" {
  count = 2

  triggers = {
    "a.b" = count.index
  }

  provisioner "local-exec" {
    command     = "echo ${self.triggers["a.b"]} ${self.id}"
    interpreter = ["sh", "-c"]

    environment = {
      DEBUG = "1" # 0.11 read true as "1"
    }
  }
}

output "nodes" {
  value = length(null_resource.node)
}
