provider "google" {
  project                         = "shop"
  region                          = "europe-west1"
  add_terraform_attribution_label = false
}

# TODO(tflift): provider-upgrade: google 3: deletion_protection is new and defaults to true, so Terraform now refuses to
#   destroy or replace this. Write true to accept that, or false to go on as before. [id: sql-database-instance]
resource "google_sql_database_instance" "orders" {
  name             = "orders"
  database_version = "MYSQL_5_6"

  settings {
    tier = "db-f1-micro"
  }

  lifecycle {
    ignore_changes = [settings[0].availability_type, settings[0].activation_policy, settings[0].ip_configuration[0].ipv4_enabled]
  }
}

resource "google_storage_bucket" "pages" {
  name     = "shop-pages"
  location = "US"
}

resource "google_compute_backend_service" "shop" {
  name          = "shop"
  health_checks = ["shop"]
}

resource "google_compute_instance" "till" {
  name         = "till"
  machine_type = "n1-standard-1"
  zone         = "europe-west1-b"

  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-9"
    }
  }

  network_interface {
    network = "default"
  }

  lifecycle {
    ignore_changes = [key_revocation_action_type]
  }
}
