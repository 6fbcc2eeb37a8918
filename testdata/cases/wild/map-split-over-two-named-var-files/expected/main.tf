variable "tags" {
  type = map(string)
  default = {
    team = "ops"
    tier = "dev"
  }
}

output "tags" {
  value = var.tags
}
