variable "role" {
  default = "relay"
}

resource "openstack_compute_instance_v2" "relay" {
  name = "relay"

  metadata = {
    "org.example.role.0" = var.role
    plain                = "yes"
  }
}
