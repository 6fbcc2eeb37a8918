provider "google" {
  project                         = "shop-1234"
  region                          = "europe-west1"
  add_terraform_attribution_label = false
}

variable "flow_logs" {
  default = false
}

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "web" {
  name          = "web"
  network       = google_compute_network.shop.id
  ip_cidr_range = "10.0.0.0/24"

  dynamic "log_config" {
    for_each = var.flow_logs ? [1] : []

    content {
      aggregation_interval = "INTERVAL_5_SEC"
      flow_sampling        = 0.5
      metadata             = "INCLUDE_ALL_METADATA"
    }
  }

  lifecycle {
    ignore_changes = [log_config[0].metadata]
  }
}

resource "google_compute_firewall" "web" {
  name          = "${google_compute_network.shop.name}-web"
  network       = google_compute_network.shop.name
  source_ranges = ["0.0.0.0/0"]

  allow {
    protocol = "tcp"
    ports    = ["443"]
  }
}

resource "google_compute_health_check" "web" {
  name = "web"

  http_health_check {
    port = 80
  }
}

resource "google_compute_instance_template" "web" {
  machine_type = "n1-standard-1"

  disk {
    source_image = "debian-cloud/debian-9"
  }

  network_interface {
    subnetwork = google_compute_subnetwork.web.self_link
  }

  lifecycle {
    ignore_changes = [key_revocation_action_type]
  }
}

resource "google_compute_instance_group_manager" "web" {
  name               = "web"
  zone               = "europe-west1-b"
  base_instance_name = "web"

  version {
    instance_template = google_compute_instance_template.web.self_link
  }
}

resource "google_storage_bucket" "assets" {
  name     = "shop-assets"
  location = "US"

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age        = 30
      with_state = "ARCHIVED"
    }
  }
}

resource "google_project_iam_member" "viewer" {
  role    = "roles/viewer"
  member  = "group:shop@example.com"
  project = data.google_client_config.current.project
}

data "google_client_config" "current" {}

resource "google_project_service" "dns" {
  service            = "dns.googleapis.com"
  disable_on_destroy = true
}
