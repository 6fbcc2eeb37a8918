output "mixed" {
  value = ["a", true]
}

output "half" {
  value = "${7 / 2}"
}
