# TODO(tflift): provider-upgrade: google 3: this was a
#   `google_project_services`. A service that is not listed is no longer turned
#   off. The plan creates one resource for each service, and fails until the old
#   one has left the state: terraform state rm google_project_services.shop [id:
#   project-services]
resource "google_project_service" "shop" {
  project            = "shop-1234"
  for_each           = toset(["iam.googleapis.com", "dns.googleapis.com"])
  service            = each.key
  disable_on_destroy = true
}

resource "google_service_account" "web" {
  project    = values(google_project_service.shop)[0].project
  account_id = "shop-web"
}
