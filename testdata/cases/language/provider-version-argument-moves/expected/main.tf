resource "null_resource" "node" {}

output "done" {
  value = "yes"
}
