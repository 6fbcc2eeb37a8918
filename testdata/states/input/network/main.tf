output "zones" {
  value = ["a", "b"]
}

output "name" {
  value = "main"
}

output "tags" {
  value = {
    "team.name" = "core"
  }
}
