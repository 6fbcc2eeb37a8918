variable "site" {
  type = map(map(map(string)))
  default = {
    db = {
      "q" = {
        a = "2"
      }
    }
  }
}

output "site" {
  value = jsonencode(var.site)
}
