output "sum" {
  value = "sum ${0.1 + 0.2}"
}
