variable "second_card" {
  default = 0
}

resource "libvirt_domain" "builder" {
  name = "builder"

  # TODO(tflift): nested-blocks: `network_interface` of libvirt_domain is given a list of maps, so it is probably a
  #   block; write a `dynamic` block
  network_interface = slice([{ network_name = "front" }, { network_name = "back" }], 0, 1 + var.second_card)
}
