resource "null_resource" "marker" {}

module "names" {
  source = "./names"
}

output "marker" {
  value = "${null_resource.marker.id}"
}
