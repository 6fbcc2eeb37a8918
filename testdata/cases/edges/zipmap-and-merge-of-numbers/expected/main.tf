variable "sizes" {
  type = map(string)
  default = {
    a = 1
    b = "1" # 0.11 read true as "1"
  }
}

output "json" {
  value = jsonencode(merge(var.sizes, { c = "3" }, zipmap(["d"], ["4"])))
}
