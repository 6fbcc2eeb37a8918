resource "null_resource" "yearly" {
  triggers = {
    # TODO(tflift): plan-time-values: `timestamp()` now has no value until
    #   apply, so null_resource.yearly is unknown in every plan; use a fixed
    #   value
    year = substr(timestamp(), 0, 4)
  }
}
