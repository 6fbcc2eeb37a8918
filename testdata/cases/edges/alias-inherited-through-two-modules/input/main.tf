provider "random" {
  alias = "spare"
}

module "site" {
  source = "./site"
}
