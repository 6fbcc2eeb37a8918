variable "zones" {
  type = map(list(string))

  default = {
    eu = ["a"]
  }
}

output "zones" {
  value = var.zones
}
