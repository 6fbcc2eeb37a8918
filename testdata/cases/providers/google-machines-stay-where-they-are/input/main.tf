provider "google" {
  project = "shop"
  region  = "europe-west1"
  zone    = "europe-west1-b"
}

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
}
