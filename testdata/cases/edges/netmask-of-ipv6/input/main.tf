variable "prefix" {
  default = "fd00::/64"
}

output "mask" {
  value = "${cidrnetmask(var.prefix)}"
}
