module "orders" {
  source  = "git::REPOSITORY//database?ref=v1"
  replica = true
}

module "carts" {
  source  = "git::REPOSITORY//database?ref=v2"
  replica = true
  nodes   = 5
}
