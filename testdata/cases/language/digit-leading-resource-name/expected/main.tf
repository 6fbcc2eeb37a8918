# TODO(tflift): invalid-names: `null_resource.1st` is now `null_resource._1st`;
#   so that it is not replaced, first run with Terraform 0.11: terraform state
#   mv null_resource.1st null_resource._1st [id: state-move]
resource "null_resource" "_1st" {}

output "id" {
  value = null_resource._1st.id
}
