provider "google" {
  version = "~> 2.0"
}

resource "google_pubsub_topic" "uploads" {
  name = "uploads"
}

resource "google_pubsub_subscription" "workers" {
  name  = "projects/acme/subscriptions/workers"
  topic = "${google_pubsub_topic.uploads.name}"
}

resource "google_storage_notification" "uploads" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = "${google_pubsub_topic.uploads.name}"
}

resource "google_storage_notification" "audit" {
  bucket         = "uploads"
  payload_format = "NONE"
  topic          = "//pubsub.googleapis.com/projects/acme/topics/audit"
}

output "topic" {
  value = "${google_storage_notification.uploads.topic}"
}
