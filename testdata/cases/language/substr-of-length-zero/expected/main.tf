variable "name" {
  default = "primary"
}

variable "keep" {
  default = 0
}

resource "null_resource" "short" {
  triggers = {
    value = "db${tonumber(var.keep) == 0 ? "" : substr(var.name, 0, var.keep)}"
  }
}

output "short" {
  value = null_resource.short.triggers.value
}
