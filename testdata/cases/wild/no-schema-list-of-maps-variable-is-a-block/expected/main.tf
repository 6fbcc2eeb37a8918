variable "origins" {
  type = list(map(string))
  default = [
    {
      name    = "shop"
      address = "origin.example.com"
    },
  ]
}

resource "fastly_service_v1" "edge" {
  name = "edge"
  # TODO(tflift): nested-blocks: `backend` of fastly_service_v1 is given a list
  #   of maps, so it is probably a block; write a `dynamic` block
  backend = var.origins

  domain {
    name = "www.example.com"
  }
}
