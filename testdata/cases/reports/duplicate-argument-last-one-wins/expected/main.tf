resource "random_id" "token" {
  byte_length = 6

  keepers = {
    team = "storage"
    tier = "gold"
  }
}

output "length" {
  value = random_id.token.byte_length
}

output "keepers" {
  value = random_id.token.keepers
}
