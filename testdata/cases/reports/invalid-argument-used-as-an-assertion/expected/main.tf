variable "stage" {
  default = "live"
}

# TODO(tflift): legacy-syntax: later releases reject an argument with such a
#   name, so it is now a comment; if it served as an assertion, the check is
#   gone: use a `validation` block (0.13) or a `precondition` (1.2)
resource "null_resource" "stage_guard" {
  count = contains(["live", "test"], var.stage) ? 0 : 1

  # "stage must be live or test" = true
}
