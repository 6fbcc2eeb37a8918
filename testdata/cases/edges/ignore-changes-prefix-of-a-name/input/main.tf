resource "random_id" "tag" {
  byte_length = 2

  keepers {
    stamp = "${uuid()}"
  }

  lifecycle {
    ignore_changes = ["keep", "nothing_like_it"]
  }
}

output "length" {
  value = "${random_id.tag.byte_length}"
}
