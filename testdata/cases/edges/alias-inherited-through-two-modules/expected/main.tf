provider "random" {
  alias = "spare"
}

module "site" {
  source = "./site"

  providers = {
    null         = null
    random.spare = random.spare
  }
}

output "marker" {
  value = module.site.marker
}
