variable "prompt" {
  default = "$$${USER} paid $$5"
}

resource "null_resource" "prompt" {
  triggers = {
    value = var.prompt
  }
}

output "prompt" {
  value = null_resource.prompt.triggers.value
}
