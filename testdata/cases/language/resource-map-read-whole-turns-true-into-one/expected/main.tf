data "null_data_source" "flags" {
  inputs = {
    public = "true"
  }
}

output "dotted" {
  value = "public=${data.null_data_source.flags.inputs.public}"
}

output "indexed" {
  # TODO(tflift): resource-maps: 0.11 read the "true" or "false" in here as 1
  #   and 0; where that text matters, add `? 1 : 0`
  value = "public=${data.null_data_source.flags.inputs["public"]}"
}
