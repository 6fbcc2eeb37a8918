provider "google" {
  project                         = "shop"
  region                          = "europe-west1"
  add_terraform_attribution_label = false
}

resource "google_storage_bucket" "receipts" {
  name     = "shop-receipts"
  location = "US"

  versioning {
    enabled = true
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age        = 90
      with_state = "ARCHIVED"
    }
  }
}

output "url" {
  value = google_storage_bucket.receipts.url
}
