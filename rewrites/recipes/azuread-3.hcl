# azuread, from 2 to 3.

rename "azuread_service_principal" "data.azuread_service_principal" "data.azuread_application" {
  id     = "service-principal-application-id"
  names  = { application_id = "client_id" }
  source = "Version 3 upgrade guide: azuread_service_principal"
}

reference "azuread_application" {
  id        = "application-application-id"
  attribute = "application_id"
  read      = new.client_id
  source    = "Version 3 upgrade guide: azuread_application"
}

rename "data.azuread_service_principals" {
  id     = "data-service-principals-application-ids"
  names  = { application_ids = "client_ids" }
  source = "Version 3 upgrade guide: data source azuread_service_principals"
}

reshape "azuread_application_password" "azuread_application_certificate" "azuread_application_federated_identity_credential" "azuread_application_pre_authorized" {
  id   = "application-password-application-object-id"
  take = ["application_object_id"]
  write {
    application_id = attribute_of(old.application_object_id, "azuread_application.object_id", "id")
  }
  source = "Version 3 upgrade guide: azuread_application_password"
}

reshape "azuread_application_password" "azuread_application_certificate" "azuread_application_federated_identity_credential" "azuread_application_pre_authorized" {
  id   = "application-password-application-object-id-reshape"
  take = ["application_object_id"]
  write {
    application_id = attribute_of(old.application_object_id, "azuread_application.id", "id")
  }
  source = "Version 3 upgrade guide: azuread_application_password"
}

rename "azuread_application_password" "azuread_application_certificate" "azuread_application_federated_identity_credential" "azuread_application_pre_authorized" {
  id     = "application-password-application-object-id-rename"
  names  = { application_object_id = "application_id" }
  value  = "/applications/${trimprefix(it, "/applications/")}"
  source = "Version 3 upgrade guide: azuread_application_password"
}

rename "azuread_application_pre_authorized" {
  id     = "application-pre-authorized-authorized-app-id"
  names  = { authorized_app_id = "authorized_client_id" }
  source = "Version 3 upgrade guide: azuread_application_pre_authorized"
}

rename "azuread_directory_role_assignment" {
  id     = "directory-role-assignment-app-scope-object-id"
  names  = { app_scope_object_id = "app_scope_id" }
  source = "Version 3 upgrade guide: azuread_directory_role_assignment"
}

# An id was the object id, and is now a path such as /groups/ID.
reference "azuread_group" "azuread_user" "data.azuread_group" "data.azuread_user" {
  id        = "group-id"
  attribute = "id"
  read      = new.object_id
  source    = "Source of 3.8.0: resource ids"
}

reference "azuread_service_principal" "data.azuread_service_principal" {
  id        = "service-principal-id"
  attribute = "id"
  read      = new.object_id
  same_in = [
    "azuread_service_principal_password.service_principal_id",
    "azuread_service_principal_certificate.service_principal_id",
  ]
  source = "Source of 3.8.0: resource ids"
}

convert "azuread_service_principal_password" "azuread_service_principal_certificate" {
  id       = "service-principal-password-object-id"
  argument = "service_principal_id"
  when     = is_set(attribute_of(old.service_principal_id, "azuread_service_principal.object_id", "id"))
  value    = attribute_of(it, "azuread_service_principal.object_id", "id")
  source   = "Source of 3.8.0: resource ids"
}

report "azuread_service_principal_password" "azuread_service_principal_certificate" {
  id       = "service-principal-password-service-principal-id"
  argument = "service_principal_id"
  when     = !startswith(old.service_principal_id, "/servicePrincipals/")
  unless   = is_set(attribute_of(old.service_principal_id, "azuread_service_principal.id", "id"))
  message  = "This must now be the id of the service principal: \"/servicePrincipals/\" and its object id."
  source   = "Source of 3.8.0: resource ids"
}

report "azuread_application" "data.azuread_application" {
  id        = "application-id-changes"
  when      = old_major == 2
  attribute = "id"
  same_in = [
    "azuread_application_password.application_id",
    "azuread_application_password.application_object_id",
    "azuread_application_certificate.application_id",
    "azuread_application_certificate.application_object_id",
  ]
  message = "Before azuread 2.44 id was the object id; it is now \"/applications/\" and that. Read object_id where the bare id is meant."
  source  = "Source of 3.8.0: resource ids"
}
