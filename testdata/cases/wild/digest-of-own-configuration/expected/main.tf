resource "null_resource" "announce" {
  triggers = {
    # TODO(tflift): read-configuration: this reads the module's own
    #   configuration, which has been rewritten, so the plan changes whatever
    #   keeps it; apply that, or leave the `.tf` files out
    code = md5(file("${path.module}/main.tf"))
  }
}
