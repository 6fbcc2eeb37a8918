data "null_data_source" "values" {
  inputs = {
    on   = "1" # 0.11 read true as "1"
    size = 7
  }
}

output "all" {
  value = "${data.null_data_source.values.outputs["on"]} ${floor(data.null_data_source.values.outputs.size / 2)} ${lookup(data.null_data_source.values.inputs, "size") == "7"}"
}
