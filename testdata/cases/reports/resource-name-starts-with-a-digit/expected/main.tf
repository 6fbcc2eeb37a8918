# TODO(tflift): invalid-names: `random_id.2nd_stage` is now
#   `random_id._2nd_stage`; so that it is not replaced, first run with Terraform
#   0.11: terraform state mv random_id.2nd_stage random_id._2nd_stage [id:
#   state-move]
resource "random_id" "_2nd_stage" {
  byte_length = 4
}
