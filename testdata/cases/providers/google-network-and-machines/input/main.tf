provider "google" {
  version = "~> 2.5"
  project = "shop-1234"
  region  = "europe-west1"
}

variable "flow_logs" {
  default = false
}

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "web" {
  name             = "web"
  network          = "${google_compute_network.shop.id}"
  ip_cidr_range    = "10.0.0.0/24"
  enable_flow_logs = "${var.flow_logs}"
}

resource "google_compute_firewall" "web" {
  name    = "${google_compute_network.shop.id}-web"
  network = "${google_compute_network.shop.name}"

  allow {
    protocol = "tcp"
    ports    = ["443"]
  }
}

resource "google_compute_health_check" "web" {
  name = "web"

  http_health_check {}
}

resource "google_compute_instance_template" "web" {
  machine_type = "n1-standard-1"

  disk {
    source_image = "debian-cloud/debian-9"
  }

  network_interface {
    subnetwork = "${google_compute_subnetwork.web.self_link}"
  }
}

resource "google_compute_instance_group_manager" "web" {
  name               = "web"
  zone               = "europe-west1-b"
  base_instance_name = "web"
  instance_template  = "${google_compute_instance_template.web.self_link}"
  update_strategy    = "NONE"
}

resource "google_storage_bucket" "assets" {
  name = "shop-assets"

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age     = 30
      is_live = false
    }
  }
}

resource "google_project_iam_member" "viewer" {
  role   = "roles/viewer"
  member = "group:shop@example.com"
}

resource "google_project_service" "dns" {
  service = "dns.googleapis.com"
}
