data "null_data_source" "east" {
  count = 2
}

data "null_data_source" "west" {}

output "ids" {
  value = concat(data.null_data_source.east[*].id, [data.null_data_source.west.id])
}
