variable "on" {
  default = false
}

resource "random_id" "tag" {
  count       = "${var.on ? 1 : 0}"
  byte_length = 2
}

output "tag" {
  value = "${element(concat(random_id.tag.*.hex, list("")), 0)}|${join("", random_id.tag.*.byte_length)}|${element(coalescelist(random_id.tag.*.hex, list("none")), 0)}"
}
