# The arguments of azurerm that a plan may fill in without changing the resource. `--plan` takes any other for a change.

harmless "azurerm_virtual_machine" {
  id          = "machine-disks-on-termination"
  arguments   = ["delete_data_disks_on_termination", "delete_os_disk_on_termination"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "azurerm_log_analytics_workspace" {
  id          = "workspace-local-authentication"
  arguments   = ["local_authentication_enabled"]
  when_filled = "as-it-was"
  message     = "It has no value only where Azure does not say that it is turned off."
  source      = "Source of 4.74.0: log_analytics_workspace_resource.go"
}

harmless "azurerm_postgresql_server" {
  id          = "server-create-mode"
  arguments   = ["create_mode"]
  when_filled = "as-it-was"
  message     = "It says how the server was made, and \"Default\" is a server that is no copy."
  source      = "Source of 4.74.0: postgresql_server_resource.go"
}
