provider "random" {
  alias = "spare"
}

module "site" {
  source = "./site"
}

output "marker" {
  value = "${module.site.marker}"
}
