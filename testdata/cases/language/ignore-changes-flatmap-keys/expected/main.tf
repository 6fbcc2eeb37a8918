resource "null_resource" "node" {
  triggers = {
    "build.id" = uuid()
  }

  lifecycle {
    ignore_changes = [triggers["build.id"]]
  }
}

output "done" {
  value = "yes"
}
