variable "nets" {
  type = map(string)
  default = {
    four = "10.0.0.0/16"
    six  = "fd00::/48"
  }
}

output "mask" {
  # TODO(tflift): rejected-arguments: Terraform 1.x has no netmask for an IPv6
  #   prefix; spell out the value, or use the prefix length
  value = cidrnetmask(var.nets["six"])
}
