# TODO(tflift): provider-upgrade: azuread 2: The provider now calls Microsoft
#   Graph. A service principal that runs Terraform needs Graph permissions, such
#   as Application.ReadWrite.All. [id: provider] -- azuread 2: Owners, roles,
#   scopes and identifier_uris that are not written here are now removed, as is
#   the user_impersonation scope that every application was given. Write those
#   that the plan would delete. [id: application-oauth2-permissions-changes]
resource "azuread_application" "shop" {
  display_name = "shop"

  web {
    homepage_url  = "https://shop"
    redirect_uris = ["https://shop.example.com/signed-in"]
  }
}

resource "azuread_service_principal" "shop" {
  client_id = azuread_application.shop.client_id
}

resource "azuread_service_principal_password" "shop" {
  service_principal_id = azuread_service_principal.shop.id
  end_date             = "2030-01-01T00:00:00Z"
}

resource "azuread_group" "staff" {
  display_name     = "staff"
  security_enabled = true
}

output "principal" {
  value = "principal=${azuread_service_principal.shop.object_id}"
}
