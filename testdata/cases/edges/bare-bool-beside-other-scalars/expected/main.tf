variable "unlimited" {
  default = "1" # 0.11 read true as "1"
}

variable "limit" {
  default = 5
}

variable "tier" {
  default = "gold"
}

module "flags" {
  source = "./flags"
}

output "quota" {
  value = var.tier == "gold" ? var.unlimited : var.limit
}

output "audit" {
  value = var.tier == "trial" ? "off" : lookup(module.flags.all, "audit")
}
