resource "null_resource" "node" {
  triggers = {
    created = uuid()
  }

  lifecycle {
    ignore_changes = all
  }
}

output "done" {
  value = "yes"
}
