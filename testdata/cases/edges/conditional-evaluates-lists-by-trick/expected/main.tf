variable "a" {
  type    = list(string)
  default = []
}

output "list" {
  value = split(",", length(var.a) > 0 ? join(",", var.a) : "x,y")
}

output "empty" {
  value = "${length(split(",", ""))} ${length(compact(split(",", "")))}"
}
