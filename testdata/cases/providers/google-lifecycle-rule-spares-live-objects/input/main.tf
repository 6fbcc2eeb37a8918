provider "google" {
  version = "~> 2.0"
  project = "shop"
  region  = "europe-west1"
}

resource "google_storage_bucket" "receipts" {
  name = "shop-receipts"

  versioning {
    enabled = true
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age = 90
    }
  }
}

output "url" {
  value = "${google_storage_bucket.receipts.url}"
}
