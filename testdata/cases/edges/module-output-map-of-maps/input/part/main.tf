locals {
  site = {
    db = {
      port = 5432
    }
  }
}

output "site" {
  value = "${local.site}"
}
