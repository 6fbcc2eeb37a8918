variable "on" {
  default = "true"
}

variable "bare" {
  default = "1" # 0.11 read true as "1"
}

resource "null_resource" "node" {
  count = replace(replace(var.on, "/true/", 1), "/false/", 0)
}

resource "null_resource" "other" {
  count = replace(var.bare, "/true/", 5)
}

output "counts" {
  value = length(null_resource.node) + length(null_resource.other)
}
