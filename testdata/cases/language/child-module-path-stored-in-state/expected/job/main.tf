resource "null_resource" "run" {
  triggers = {
    # TODO(tflift): module-paths: `path.module` of a called module has another
    #   value, so `triggers` of null_resource.run changes; accept that or add it
    #   to `ignore_changes`
    script = "${path.module}/run.sh"
  }
}
