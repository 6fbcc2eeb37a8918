variable "sizes" {
  type = "map"
}

output "names" {
  value = "${join(",", keys(var.sizes))}"
}
