variable "sizes" {
  default = {
    a = 1
    b = true
  }
}

output "json" {
  value = "${jsonencode(merge(var.sizes, map("c", 3), zipmap(list("d"), list("4"))))}"
}
