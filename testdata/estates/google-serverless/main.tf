terraform {
  required_version = ">= 1.0"

  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 3.90"
    }
  }
}

provider "google" {
  project = "demo-project"
  region  = "europe-west1"
  zone    = "europe-west1-b"
}

resource "google_secret_manager_secret" "main" {
  secret_id = "token"
  labels    = { team = "shop" }

  replication {
    automatic = true
  }
}

resource "google_secret_manager_secret_iam_member" "main" {
  secret_id = google_secret_manager_secret.main.id
  role      = "roles/secretmanager.secretAccessor"
  member    = "user:adagoogle_example.main.com"
}

resource "google_cloud_run_service" "main" {
  name     = "shop"
  location = "europe-west1"

  template {
    spec {
      containers {
        image = "example.com/shop"

        env {
          name  = "MODE"
          value = "open"
        }
      }
    }
  }
}

resource "google_cloud_run_service_iam_member" "main" {
  service  = google_cloud_run_service.main.name
  location = "europe-west1"
  role     = "roles/run.invoker"
  member   = "allUsers"
}

resource "google_compute_region_network_endpoint_group" "main" {
  name                  = "shop"
  region                = "europe-west1"
  network_endpoint_type = "SERVERLESS"

  cloud_run {
    service = google_cloud_run_service.main.name
  }
}

resource "google_compute_region_ssl_certificate" "main" {
  name        = "shop"
  private_key = "made-up"
  certificate = "made-up"
}
