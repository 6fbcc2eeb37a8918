variable "tags" {
  type = map(string)
  default = {
    team = "ops"
    tier = "dev"
  }
}

variable "tags_site" {
  type    = map(string)
  default = {}
}

locals {
  # One tfvars file no longer adds to the map of another.
  tags = merge(var.tags, var.tags_site)
}

resource "null_resource" "tags" {
  triggers = {
    value = jsonencode(local.tags)
  }
}

output "tags" {
  value = null_resource.tags.triggers.value
}
