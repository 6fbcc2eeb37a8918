variable "pairs" {
  type    = list(list(string))
  default = [["a", "b"], ["c", "d"]]
}

locals {
  doubled = concat(var.pairs, var.pairs)
}

output "doubled" {
  value = local.doubled
}
