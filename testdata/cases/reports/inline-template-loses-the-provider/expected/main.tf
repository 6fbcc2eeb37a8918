variable "domain" {
  default = "example.com"
}

locals {
  address = "https://shop.${var.domain}/"
}

output "address" {
  value = local.address
}
