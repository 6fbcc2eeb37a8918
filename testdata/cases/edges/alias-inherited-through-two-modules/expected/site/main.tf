resource "null_resource" "marker" {}

module "names" {
  source = "./names"

  providers = {
    random.spare = random.spare
  }
}

output "marker" {
  value = null_resource.marker.id
}

provider "random" {
  alias = "spare"
}
