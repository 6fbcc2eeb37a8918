variable "stack" {}

variable "alias" {
  default = ""
}

output "key" {
  value = "${coalesce(var.alias, var.stack)}/net.tfstate"
}
