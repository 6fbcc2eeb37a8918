provider "google" {
  version = "~> 2.5"
}

resource "google_project_services" "shop" {
  project  = "shop-1234"
  services = ["iam.googleapis.com", "dns.googleapis.com"]
}

resource "google_service_account" "web" {
  project    = "${google_project_services.shop.project}"
  account_id = "shop-web"
}
