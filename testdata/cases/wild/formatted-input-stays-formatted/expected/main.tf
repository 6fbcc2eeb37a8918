variable "parts" {
  type    = list(string)
  default = ["a", "b"]
}

variable "zone" {
  default = "north"
}

locals {
  zone = var.zone # where it runs
  size = "small"  # how big
}

resource "null_resource" "node" {
  count = 2

  triggers = {
    name = "${join("-", var.parts)}-${count.index + 1}"
  }
}

output "place" {
  value = "${local.zone}/${local.size}"
}
