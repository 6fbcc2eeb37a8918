variable "pairs" {
  type    = list(list(string))
  default = [["a", "b"], ["c"]]
}

locals {
  pairs = ["a", "b", "c"]
}

output "from_default" {
  value = var.pairs
}

output "from_local" {
  value = local.pairs
}
