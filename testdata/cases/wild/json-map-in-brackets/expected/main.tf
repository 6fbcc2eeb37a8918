variable "crops" {
  type = map(string)
}

output "crop" {
  value = "${var.crops["east"]} in ${var.soils["east"]}"
}

output "soils" {
  value = var.soils
}
