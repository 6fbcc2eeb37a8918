tags = {
  tier = "prod"
  team = "ops"
}
