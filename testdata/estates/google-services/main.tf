terraform {
  required_version = ">= 1.0"

  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 2.18"
    }
  }
}

provider "google" {
  project = "demo-project"
  region  = "europe-west1"
  zone    = "europe-west1-b"
}

resource "google_service_account" "main" {
  account_id   = "shop-app"
  display_name = "shop"
}

resource "google_service_account_iam_member" "main" {
  service_account_id = google_service_account.main.name
  role               = "roles/iam.serviceAccountUser"
  member             = "serviceAccount:${google_service_account.main.email}"
}

resource "google_project_iam_custom_role" "main" {
  role_id     = "shopReader"
  title       = "Shop reader"
  permissions = ["storage.objects.get"]
}

resource "google_project_service" "main" {
  service = "compute.googleapis.com"
}

resource "google_dns_managed_zone" "main" {
  name     = "main"
  dns_name = "example.com."
}

resource "google_dns_record_set" "main" {
  name         = "www.${google_dns_managed_zone.main.dns_name}"
  managed_zone = google_dns_managed_zone.main.name
  type         = "A"
  ttl          = 300
  rrdatas      = ["192.0.2.1"]
}

resource "google_bigquery_dataset" "main" {
  dataset_id = "main"
  labels     = { team = "shop" }
}

resource "google_bigquery_table" "main" {
  dataset_id = google_bigquery_dataset.main.dataset_id
  table_id   = "orders"
  schema     = jsonencode([{ name = "id", type = "STRING", mode = "NULLABLE" }])
}

resource "google_pubsub_topic" "main" {
  name   = "main"
  labels = { team = "shop" }
}

resource "google_pubsub_topic_iam_member" "main" {
  topic  = google_pubsub_topic.main.name
  role   = "roles/pubsub.publisher"
  member = "serviceAccount:${google_service_account.main.email}"
}

resource "google_pubsub_subscription" "main" {
  name  = "main"
  topic = google_pubsub_topic.main.name
}

resource "google_pubsub_subscription_iam_member" "main" {
  subscription = google_pubsub_subscription.main.name
  role         = "roles/pubsub.subscriber"
  member       = "serviceAccount:${google_service_account.main.email}"
}

resource "google_cloud_scheduler_job" "main" {
  name     = "nightly"
  schedule = "0 3 * * *"

  http_target {
    uri         = "https://example.com/run"
    http_method = "GET"
  }
}

resource "google_storage_bucket" "main" {
  name     = "demo-main"
  location = "EU"
  labels   = { team = "shop" }
}

resource "google_storage_bucket_iam_binding" "main" {
  bucket  = google_storage_bucket.main.name
  role    = "roles/storage.objectViewer"
  members = ["serviceAccount:${google_service_account.main.email}"]
}

resource "google_kms_key_ring" "main" {
  name     = "main"
  location = "global"
}

resource "google_kms_crypto_key" "main" {
  name     = "main"
  key_ring = google_kms_key_ring.main.self_link
}

resource "google_kms_key_ring_iam_binding" "main" {
  key_ring_id = google_kms_key_ring.main.self_link
  role        = "roles/viewer"
  members     = ["user:adagoogle_example.main.com"]
}

resource "google_kms_key_ring_iam_member" "main" {
  key_ring_id = google_kms_key_ring.main.self_link
  role        = "roles/cloudkms.admin"
  member      = "serviceAccount:${google_service_account.main.email}"
}

resource "google_kms_crypto_key_iam_binding" "main" {
  crypto_key_id = google_kms_crypto_key.main.self_link
  role          = "roles/viewer"
  members       = ["user:adagoogle_example.main.com"]
}

resource "google_logging_metric" "main" {
  name   = "errors"
  filter = "severity>=ERROR"

  metric_descriptor {
    metric_kind = "DELTA"
    value_type  = "INT64"
  }
}

resource "google_monitoring_alert_policy" "main" {
  display_name = "errors"
  combiner     = "OR"

  conditions {
    display_name = "rate"

    condition_threshold {
      filter     = "metric.type=\"a\""
      duration   = "60s"
      comparison = "COMPARISON_GT"
    }
  }
}

resource "google_compute_subnetwork" "main" {
  name          = "main"
  network       = "default"
  ip_cidr_range = "10.0.0.0/20"
}

resource "google_compute_subnetwork_iam_member" "main" {
  subnetwork = google_compute_subnetwork.main.name
  role       = "roles/compute.networkUser"
  member     = "serviceAccount:${google_service_account.main.email}"
}

resource "google_compute_instance_group" "main" {
  name = "main"

  named_port {
    name = "http"
    port = 80
  }
}

resource "google_compute_ssl_certificate" "main" {
  name        = "main"
  private_key = "made-up"
  certificate = "made-up"
}

resource "google_compute_target_https_proxy" "main" {
  name             = "main"
  url_map          = "projects/demo-project/global/urlMaps/main"
  ssl_certificates = [google_compute_ssl_certificate.main.self_link]
}

resource "google_compute_target_tcp_proxy" "main" {
  name            = "main"
  backend_service = "projects/demo-project/global/backendServices/main"
}

resource "google_compute_region_autoscaler" "main" {
  name   = "main"
  target = "projects/demo-project/regions/europe-west1/instanceGroupManagers/main"

  autoscaling_policy {
    min_replicas = 1
    max_replicas = 3

    cpu_utilization {
      target = 0.5
    }
  }
}
