provider "google" {
  project                         = "shop"
  region                          = "europe-west1"
  zone                            = "europe-west1-b"
  add_terraform_attribution_label = false
}

# TODO(tflift): provider-upgrade: google 5: deletion_protection is new and
#   defaults to true, so Terraform now refuses to destroy or replace this. Write
#   true to accept that, or false to go on as before. [id: container-cluster] --
#   google 5: A cluster that is made again will be VPC-native. Write
#   networking_mode = "ROUTES" if it uses routes and must go on doing so. [id:
#   container-cluster-ip-allocation-policy-changes] -- google 5: With no
#   location, the provider's region now comes before its zone. Write location.
#   [id: container-cluster-location]
resource "google_container_cluster" "tills" {
  name               = "tills"
  initial_node_count = 1
}

resource "google_compute_instance" "batch" {
  name         = "batch"
  machine_type = "e2-small"

  boot_disk {
    source = "batch"
  }

  network_interface {
    network = "default"
  }

  lifecycle {
    ignore_changes = [key_revocation_action_type]
  }
}
