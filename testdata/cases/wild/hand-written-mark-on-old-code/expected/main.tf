terraform {
  required_version = ">= 0.12"
}

variable "nodes" {
  type    = string
  default = "7"
}

resource "null_resource" "pool" {
  triggers = {
    # TODO(tflift): integer-division: this means something else in 0.11 than in
    #   later releases, and the module shows signs of both; it was left as it
    #   is, so if 0.11 wrote the state, change it as
    #   `tflift --explain integer-division` shows
    size = var.nodes / 2
  }
}
