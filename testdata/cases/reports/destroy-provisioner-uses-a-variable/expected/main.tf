variable "cluster" {}

resource "null_resource" "enrolment" {
  # TODO(tflift): destroy-provisioners: from 0.13 on, a destroy-time provisioner
  #   may use only `self`, and this uses `var.cluster`; store each in the
  #   resource and read it through `self`, but mind that changing `triggers`
  #   replaces the resource and runs the provisioner
  provisioner "local-exec" {
    when    = destroy
    command = "echo leaving ${var.cluster}"
  }
}
