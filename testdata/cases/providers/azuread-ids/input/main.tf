provider "azuread" {
  version = "~> 0.3"
}

resource "azuread_application" "shop" {
  name       = "shop"
  reply_urls = ["https://shop.example.com/signed-in"]
}

resource "azuread_service_principal" "shop" {
  application_id = "${azuread_application.shop.application_id}"
}

resource "azuread_service_principal_password" "shop" {
  service_principal_id = "${azuread_service_principal.shop.id}"
  end_date             = "2030-01-01T00:00:00Z"
}

resource "azuread_group" "staff" {
  name = "staff"
}

output "principal" {
  value = "principal=${azuread_service_principal.shop.id}"
}
