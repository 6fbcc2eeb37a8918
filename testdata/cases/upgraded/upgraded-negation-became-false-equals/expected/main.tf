variable "shared_gateway" {
  default = "false"
}

resource "null_resource" "own_gateway" {
  # TODO(tflift): never-equal: a bool and a string are never equal, though 0.11
  #   converted them; give both one type
  count = false == var.shared_gateway ? 1 : 0
}
