variable "zones" {
  type = "map"

  default = {
    eu = ["a"]
  }
}

output "zones" {
  value = "${var.zones}"
}
