resource "google_compute_instance" "gate" {
  name         = "gate"
  machine_type = "f1-micro"

  boot_disk {}

  network_interface {
    network = "default"

    access_config {}
  }
}

output "addresses" {
  value = [google_compute_instance.gate.network_interface.0.access_config.0.nat_ip]
}
