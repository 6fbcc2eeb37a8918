data "azuread_service_principal" "builds" {
  display_name = "builds"
}

resource "azuread_service_principal_password" "builds" {
  service_principal_id = data.azuread_service_principal.builds.id
}
