output "mixed" {
  value = ["a", true]
}

output "half" {
  value = floor(7 / 2)
}
