output "rule" {
  # TODO(tflift): jsonencode: if this list is empty, 0.11 gave it as `{}` and
  #   later releases as `[]`; check the plan
  value = jsonencode({ ranges = compact([""]) })
}
