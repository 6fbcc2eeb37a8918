variable "tags" {
  type = map(string)
  default = {
    team = "ops"
    tier = "dev"
  }
}

resource "null_resource" "tags" {
  triggers = {
    value = jsonencode(var.tags)
  }
}

output "tags" {
  value = null_resource.tags.triggers.value
}
