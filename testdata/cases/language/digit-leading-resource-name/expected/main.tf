# TODO(tflift): invalid-names: `null_resource.1st` is now `null_resource._1st`,
#   and would be replaced unless the state follows; before any later release
#   reads the state, run with Terraform 0.11.14, for each use of this module:
#   terraform state mv null_resource.1st null_resource._1st
resource "null_resource" "_1st" {}

output "id" {
  value = null_resource._1st.id
}
