data "null_data_source" "east" {
  count = 2
}

data "null_data_source" "west" {}

output "ids" {
  value = data.null_data_source.*.*.id
}
