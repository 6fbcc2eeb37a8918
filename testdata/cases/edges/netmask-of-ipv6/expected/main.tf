variable "prefix" {
  default = "fd00::/64"
}

output "mask" {
  # TODO(tflift): rejected-arguments: Terraform 1.x has no netmask for an IPv6
  #   prefix; spell out the value, or use the prefix length
  value = cidrnetmask(var.prefix)
}
