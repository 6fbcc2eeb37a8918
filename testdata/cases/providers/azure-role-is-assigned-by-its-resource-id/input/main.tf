variable "scope" {}
variable "operator" {}

provider "azurerm" {}

resource "azurerm_role_definition" "restarter" {
  name              = "restarter"
  scope             = "${var.scope}"
  assignable_scopes = ["${var.scope}"]

  permissions {
    actions = ["Microsoft.Compute/virtualMachines/restart/action"]
  }
}

resource "azurerm_role_assignment" "operator" {
  scope              = "${var.scope}"
  principal_id       = "${var.operator}"
  role_definition_id = "${azurerm_role_definition.restarter.id}"
}
