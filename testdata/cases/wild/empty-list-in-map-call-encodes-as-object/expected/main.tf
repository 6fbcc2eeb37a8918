output "rule" {
  # TODO(tflift): jsonencode: if this list is empty, 0.11 encoded it as `{}` and
  #   later releases as `[]`; check the plan
  value = jsonencode({ ranges = compact([""]) })
}
