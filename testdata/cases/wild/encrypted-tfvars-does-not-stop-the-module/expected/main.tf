# TODO(tflift): unread-values: terraform.tfvars is encrypted, and was not
#   migrated; unlock it, and in this folder run
#   `tflift --write --from 0.11 terraform.tfvars`
variable "token" {}

output "size" {
  value = length(var.token)
}
