variable "hosts" {
  type    = list(string)
  default = ["a", "b"]
}

output "lines" {
  value = (
    length(var.hosts) > 1 ?
    join("\n", var.hosts) :
    "only \"one\" \\ host"
  )
}
