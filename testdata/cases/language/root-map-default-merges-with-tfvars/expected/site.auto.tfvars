tags = {
  site = "east"
  team = "ops"
  tier = "prod"
}
