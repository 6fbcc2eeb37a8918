resource "null_resource" "marker" {
  triggers = {
    site = "north"
  }
}

module "names" {
  source = "./names"
}

output "marker" {
  value = "${null_resource.marker.triggers.site}"
}
