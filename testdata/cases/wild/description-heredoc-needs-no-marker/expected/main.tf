variable "ranges" {
  type = any

  description = <<EOF
  The address ranges that may reach the service.
  EOF

  default = []
}
