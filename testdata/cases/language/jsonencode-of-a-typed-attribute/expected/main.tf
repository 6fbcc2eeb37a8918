resource "random_string" "token" {
  count  = 2
  length = 8 + count.index
}

output "first" {
  value = jsonencode(tostring(random_string.token.0.length))
}

output "all" {
  value = jsonencode([for item in random_string.token.*.length : tostring(item)])
}
