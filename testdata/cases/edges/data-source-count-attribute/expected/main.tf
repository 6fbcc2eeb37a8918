data "null_data_source" "many" {
  count = 3
}

resource "null_resource" "node" {
  count = length(data.null_data_source.many)

  triggers = {
    of = floor(count.index / length(data.null_data_source.many))
  }
}

output "of" {
  value = null_resource.node.*.triggers.of
}
