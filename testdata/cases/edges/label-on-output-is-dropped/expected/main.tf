provider "null" {}

output "zone" {
  value = "a"
}
