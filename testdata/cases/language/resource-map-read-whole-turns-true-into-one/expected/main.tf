data "null_data_source" "flags" {
  inputs = {
    public = "true"
  }
}

output "dotted" {
  value = "public=${data.null_data_source.flags.inputs.public}"
}

output "indexed" {
  # TODO(tflift): resource-maps: 0.11 turned "true" and "false" in this map into
  #   1 and 0 when it was read whole, and later releases do not; where the old
  #   text matters, follow the entry with `? 1 : 0`
  value = "public=${data.null_data_source.flags.inputs["public"]}"
}
