variable "a" {
  type    = list(string)
  default = ["10", "9", ""]
}

variable "b" {
  type    = list(string)
  default = ["x", "y", "z"]
}

output "joined" {
  value = "${join("-", var.a, var.b)} ${element(var.b, 4)} ${signum(-4)} ${substr("hello", -3, -1)}"
}

output "sorted" {
  value = sort(compact(var.a))
}

output "named" {
  value = formatlist("%s:%03s", slice(var.b, 0, 2), "7")
}

output "zipped" {
  value = zipmap(var.b, var.a)
}
