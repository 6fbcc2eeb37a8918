resource "null_resource" "node" {}

output "name" {
  value = "node"
}
