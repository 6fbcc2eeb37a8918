resource "google_pubsub_topic" "uploads" {
  name = "uploads"
}

resource "google_pubsub_subscription" "workers" {
  name    = "workers"
  project = "acme"
  topic   = google_pubsub_topic.uploads.name
}

resource "google_storage_notification" "uploads" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = google_pubsub_topic.uploads.id
}

resource "google_storage_notification" "audit" {
  bucket         = "uploads"
  payload_format = "NONE"
  topic          = "projects/acme/topics/audit"
}

output "topic" {
  value = "//pubsub.googleapis.com/${google_storage_notification.uploads.topic}"
}
