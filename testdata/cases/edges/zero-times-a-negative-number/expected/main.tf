resource "null_resource" "node" {
  count = 2

  triggers = {
    offset = "at ${count.index * -5 + 0}"
  }
}

output "offsets" {
  value = null_resource.node.*.triggers.offset
}
