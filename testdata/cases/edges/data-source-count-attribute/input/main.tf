data "null_data_source" "many" {
  count = 3
}

resource "null_resource" "node" {
  count = "${data.null_data_source.many.count}"

  triggers {
    of = "${count.index / data.null_data_source.many.count}"
  }
}

output "of" {
  value = "${null_resource.node.*.triggers.of}"
}
