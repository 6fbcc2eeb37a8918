provider "random" {
  alias = "spare"
}

module "site" {
  source = "./site"

  providers = {
    random.spare = random.spare
  }
}

output "marker" {
  value = module.site.marker
}
