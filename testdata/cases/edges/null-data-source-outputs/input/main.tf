data "null_data_source" "values" {
  inputs = {
    on   = true
    size = 7
  }
}

output "all" {
  value = "${data.null_data_source.values.outputs["on"]} ${data.null_data_source.values.outputs.size / 2} ${lookup(data.null_data_source.values.inputs, "size") == 7}"
}
