# azuread, from 0 to 1.

drop "provider" {
  id        = "provider-subscription-id"
  arguments = ["subscription_id"]
  source    = "Changelog 0.11.0"
}

report "data.azuread_client_config" {
  id        = "data-client-config-subscription-id"
  attribute = "subscription_id"
  message   = "subscription_id is gone. Read it from data.azurerm_client_config."
  source    = "Changelog 0.11.0"
}

rename "azuread_application_password" {
  id     = "application-password-application-id"
  names  = { application_id = "application_object_id" }
  source = "Changelog 1.0.0: azuread_application_password"
}

default "azuread_application" {
  id       = "application-homepage"
  when     = old.type != "native"
  argument = "homepage"
  value    = "https://${old.name}"
  source   = "Changelog 1.0.0: azuread_application"
}
