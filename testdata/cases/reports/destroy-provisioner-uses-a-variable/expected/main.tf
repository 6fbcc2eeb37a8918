variable "cluster" {}

resource "null_resource" "enrolment" {
  provisioner "local-exec" {
    when = destroy
    # TODO(tflift): destroy-provisioners: 0.13 rejects `var.cluster` in a
    #   destroy-time provisioner; store it in the resource and read it through
    #   `self` (new `triggers` replace the resource)
    command = "echo leaving ${var.cluster}"
  }
}
