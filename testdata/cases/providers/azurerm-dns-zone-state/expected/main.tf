# TODO(tflift): provider-upgrade: azurerm 2: A resource without tags now loses
#   the tags that it was given elsewhere, as by a policy. If the plan removes
#   some, write them or add tags to ignore_changes. [id: provider] -- azurerm
#   2.50: A zone that a release before 2.50 stored has "dnszones" in its id,
#   which later ones cannot read, so every plan fails. Run terraform state rm on
#   it, and import it by the same id with "dnsZones". [id:
#   dns-zone-id-in-lower-case]
resource "azurerm_dns_zone" "shop" {
  name                = "shop.example"
  resource_group_name = "shop"
}
