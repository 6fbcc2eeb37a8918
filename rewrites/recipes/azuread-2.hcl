# azuread, from 1 to 2, which uses Microsoft Graph.

drop "provider" {
  id        = "provider-use-microsoft-graph"
  arguments = ["use_microsoft_graph"]
  source    = "Microsoft Graph guide: provider"
}

report "provider" {
  id      = "provider"
  message = "The provider now calls Microsoft Graph. A service principal that runs Terraform needs Graph permissions, such as Application.ReadWrite.All."
  source  = "Microsoft Graph guide: provider"
}

# Applications
rename "azuread_application" "azuread_group" "data.azuread_application" "data.azuread_group" {
  id     = "application-name"
  names  = { name = "display_name" }
  source = "Microsoft Graph guide: azuread_application"
}

reshape "azuread_application" {
  id   = "application-homepage-reshape"
  when = old.type != "native"
  take = ["homepage", "logout_url", "reply_urls", "oauth2_allow_implicit_flow"]
  write {
    web {
      homepage_url  = old.homepage
      logout_url    = old.logout_url
      redirect_uris = old.reply_urls
      implicit_grant {
        access_token_issuance_enabled = old.oauth2_allow_implicit_flow
      }
    }
  }
  source = "Microsoft Graph guide: azuread_application"
}

rename "azuread_application" {
  id     = "application-available-to-other-tenants"
  names  = { available_to_other_tenants = "sign_in_audience" }
  value  = it ? "AzureADMultipleOrgs" : "AzureADMyOrg"
  read   = it == "AzureADMultipleOrgs"
  source = "Microsoft Graph guide: azuread_application"
}

rename "azuread_application" {
  id     = "application-public-client"
  names  = { public_client = "fallback_public_client_enabled" }
  source = "Microsoft Graph guide: azuread_application"
}

convert "azuread_application" {
  id        = "application-group-membership-claims"
  value     = [it]
  arguments = ["group_membership_claims"]
  source    = "Microsoft Graph guide: azuread_application"
}

drop "azuread_application" {
  id        = "application-type"
  when      = old.type == "webapp/api"
  arguments = ["type"]
  message   = "type is gone. For a native application, write fallback_public_client_enabled = true and move reply_urls to public_client { redirect_uris = ... }."
  source    = "Microsoft Graph guide: azuread_application"
}

rename "azuread_application" {
  id     = "application-is-enabled"
  in     = "app_role"
  names  = { is_enabled = "enabled" }
  source = "Microsoft Graph guide: azuread_application"
}

report "azuread_application" {
  id       = "application-app-role"
  argument = "app_role"
  message  = "Each role now needs its id. Copy it from terraform state show."
  source   = "Microsoft Graph guide: azuread_application"
}

report "azuread_application" {
  id       = "application-oauth2-permissions"
  argument = "oauth2_permissions"
  message  = "Write each permission as api { oauth2_permission_scope { ... } }, with enabled for is_enabled and the id from terraform state show. Owners, roles and identifier_uris that are not written here are now removed."
  source   = "Microsoft Graph guide: azuread_application"
}

report "azuread_application" {
  id      = "application-oauth2-permissions-changes"
  when    = old.oauth2_permissions == null
  message = "Owners, roles, scopes and identifier_uris that are not written here are now removed, as is the user_impersonation scope that every application was given. Write those that the plan would delete."
  source  = "Microsoft Graph guide: azuread_application"
}

reference "azuread_application" "data.azuread_application" {
  id        = "application-id"
  attribute = "id"
  read      = new.object_id
  source    = "Source of 2.44.0: the id became /applications/ID"
}

# Passwords
rename "azuread_application_password" "azuread_service_principal_password" {
  id     = "application-password-description"
  names  = { description = "display_name" }
  source = "Microsoft Graph guide: azuread_application_password"
}

drop "azuread_application_password" "azuread_service_principal_password" {
  id        = "application-password-key-id"
  arguments = ["key_id"]
  source    = "Microsoft Graph guide: azuread_application_password"
}

report "azuread_application_password" "azuread_service_principal_password" {
  id       = "application-password-value"
  argument = "value"
  message  = "Azure now makes the password. Remove value: the password that exists stays, but a new one will differ, so make whatever uses it read this resource's value."
  source   = "Microsoft Graph guide: azuread_application_password"
}

# Groups and users
default "azuread_group" {
  id       = "group-security-enabled"
  argument = "security_enabled"
  value    = true
  source   = "Microsoft Graph guide: azuread_group"
}

rename "data.azuread_groups" {
  id     = "data-groups-names"
  names  = { names = "display_names" }
  source = "Microsoft Graph guide: data source azuread_groups"
}

rename "azuread_user" "data.azuread_user" {
  id = "user-immutable-id"
  names = {
    immutable_id                  = "onpremises_immutable_id"
    mobile                        = "mobile_phone"
    physical_delivery_office_name = "office_location"
  }
  source = "Microsoft Graph guide: azuread_user"
}

report "azuread_user" {
  id      = "user"
  message = "Details that are not written here, such as job_title, are now cleared. Write those that the plan would delete."
  source  = "Microsoft Graph guide: azuread_user"
}

rename "data.azuread_domains" {
  id = "data-domains-is-default"
  in = "domains"
  names = {
    is_default  = "default"
    is_initial  = "initial"
    is_verified = "verified"
  }
  source = "Changelog 2.0.0"
}
