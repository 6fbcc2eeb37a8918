terragrunt = {
  terraform {
    source = "git::REPOSITORY//database?ref=v2"
  }
}

replica = true

tags = {
  tier = "prod"
}
