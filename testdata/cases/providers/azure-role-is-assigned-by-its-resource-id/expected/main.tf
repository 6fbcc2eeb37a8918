variable "scope" {}
variable "operator" {}

# TODO(tflift): provider-upgrade: azurerm 2: A resource without tags now loses the tags that it was
#   given elsewhere, as by a policy. If the plan removes some, write them or add tags to
#   ignore_changes. [id: provider]
provider "azurerm" {
  features {
    resource_group {
      prevent_deletion_if_contains_resources = false
    }
  }
}

resource "azurerm_role_definition" "restarter" {
  name              = "restarter"
  scope             = var.scope
  assignable_scopes = [var.scope]

  permissions {
    actions = ["Microsoft.Compute/virtualMachines/restart/action"]
  }
}

resource "azurerm_role_assignment" "operator" {
  scope              = var.scope
  principal_id       = var.operator
  role_definition_id = azurerm_role_definition.restarter.role_definition_resource_id
}
