# TODO(tflift): invalid-names: `random_id.2nd_stage` is now
#   `random_id._2nd_stage`, and would be replaced unless the state follows;
#   before any later release reads the state, run with Terraform 0.11.14, for
#   each use of this module: terraform state mv random_id.2nd_stage
#   random_id._2nd_stage
resource "random_id" "_2nd_stage" {
  byte_length = 4
}
