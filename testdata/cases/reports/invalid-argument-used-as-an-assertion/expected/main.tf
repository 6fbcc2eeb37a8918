variable "stage" {
  default = "live"
}

# TODO(tflift): legacy-syntax: this argument's name is invalid, so it is now a
#   comment; if it was an assertion, write a `validation` block
resource "null_resource" "stage_guard" {
  count = contains(["live", "test"], var.stage) ? 0 : 1

  # "stage must be live or test" = true
}
