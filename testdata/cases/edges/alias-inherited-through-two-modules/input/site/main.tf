resource "null_resource" "marker" {}

module "names" {
  source = "./names"
}
