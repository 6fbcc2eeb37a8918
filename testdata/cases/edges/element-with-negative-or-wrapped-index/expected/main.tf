variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "zone" {
  value = "${element(var.zones, 5)} ${element(var.zones, "1")} ${var.zones["1"]} ${element(var.zones, floor(length(var.zones) / 3))}"
}
