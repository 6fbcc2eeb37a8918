variable "large" {
  default = "false"
}

resource "null_resource" "cpus" {
  triggers = {
    value = var.large ? 2 : 0
  }
}

output "cpus" {
  value = null_resource.cpus.triggers.value
}
