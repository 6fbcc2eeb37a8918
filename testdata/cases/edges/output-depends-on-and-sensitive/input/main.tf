variable "zone" {
  default = "a"
}

resource "null_resource" "node" {}

module "part" {
  source = "./part"
}

resource "null_resource" "after" {
  depends_on = ["module.part", "null_resource.node"]
}

output "zone" {
  value      = "${var.zone}"
  sensitive  = true
  depends_on = ["null_resource.node"]
}
