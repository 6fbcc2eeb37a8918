output "sum" {
  # TODO(tflift): floats: 0.11 rounded each step of this to a 64-bit float and
  #   later releases do not, so its last digits can differ; check the plan, and
  #   round it to the digits that matter
  value = "sum ${0.1 + 0.2}"
}
