variable "sizes" {
  type = map(map(string))
}

output "names" {
  value = join(",", keys(var.sizes))
}
