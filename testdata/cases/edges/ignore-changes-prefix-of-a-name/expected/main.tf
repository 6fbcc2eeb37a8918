resource "random_id" "tag" {
  byte_length = 2

  keepers = {
    stamp = uuid()
  }

  lifecycle {
    ignore_changes = [keepers]
  }
}

output "length" {
  value = random_id.tag.byte_length
}
