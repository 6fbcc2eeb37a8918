variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

variable "zone" {
  default = "c"
}

output "many" {
  value = var.zones
}

output "one" {
  value = [var.zone]
}

output "picked" {
  value = [element(var.zones, 1)]
}
