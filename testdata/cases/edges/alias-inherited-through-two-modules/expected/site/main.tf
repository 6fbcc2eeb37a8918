resource "null_resource" "marker" {
  triggers = {
    site = "north"
  }
}

module "names" {
  source = "./names"

  providers = {
    random.spare = random.spare
  }
}

output "marker" {
  value = null_resource.marker.triggers.site
}

provider "random" {
  alias = "spare"
}
