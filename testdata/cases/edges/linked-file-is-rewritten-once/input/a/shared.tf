output "text" {
  value = "$$$$ %{x} ${7 / 2}"
}
