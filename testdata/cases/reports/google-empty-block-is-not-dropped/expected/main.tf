resource "google_compute_instance" "relay" {
  name         = "relay"
  machine_type = "n1-standard-1"

  metadata = {
    block-project-ssh-keys = "true"
  }

  boot_disk {
    initialize_params {
      image = "relay-image"
    }
  }

  network_interface {
    network       = "default"
    access_config {}
  }
}
