resource "null_resource" "marker" {}

module "names" {
  source = "./names"

  providers = {
    random.spare = random.spare
  }
}

provider "random" {
  alias = "spare"
}
