variable "zones" {
  default = ["a", "b"]
}

output "zone" {
  value = "${element(var.zones, 5)} ${element(var.zones, "1")} ${var.zones["1"]} ${element(var.zones, length(var.zones) / 3)}"
}
