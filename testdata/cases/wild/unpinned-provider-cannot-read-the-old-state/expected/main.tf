provider "null" {}

resource "null_resource" "announce" {
  triggers = {
    stage = terraform.workspace
  }
}

output "stage" {
  value = null_resource.announce.triggers["stage"]
}
