resource "null_resource" "run" {
  triggers = {
    # TODO(tflift): module-paths: in a called module `path.module` was a folder
    #   under .terraform and is now the source folder, so `triggers` of
    #   null_resource.run changes; check that the plan replaces nothing, or add
    #   it to `ignore_changes`
    script = "${path.module}/run.sh"
  }
}
