variable "host" {
  default = "db.example.test"
}

resource "null_resource" "short" {
  triggers = {
    value = replace(var.host, "/^(\\w+)\\..*/", "$1-$${1}x")
  }
}

output "short" {
  value = null_resource.short.triggers.value
}
