output "sum" {
  # TODO(tflift): floats: 0.11 computed this in 64-bit floats, so its last
  #   digits can differ; round it to those that matter
  value = "sum ${0.1 + 0.2}"
}
