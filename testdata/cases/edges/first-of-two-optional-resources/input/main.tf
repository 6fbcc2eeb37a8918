variable "copies" {
  default = 0
}

resource "random_pet" "short" {
  count = "${var.copies}"
}

resource "random_pet" "long" {
  count = "${var.copies}"
}

output "name" {
  value = "${element(concat(coalescelist(random_pet.short.*.id, random_pet.long.*.id), list("none")), 0)}"
}
