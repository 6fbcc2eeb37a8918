provider "null" "main" {}

output "zone" "unused" {
  value = "a"
}
