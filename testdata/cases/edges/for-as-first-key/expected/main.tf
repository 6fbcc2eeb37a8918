locals {
  purpose = {
    "for" = "billing"
    in    = "eu"
  }
}

output "purpose" {
  value = local.purpose["for"]
}
