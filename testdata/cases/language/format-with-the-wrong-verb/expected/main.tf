variable "shard" {
  default = 2
}

resource "null_resource" "name" {
  triggers = {
    # TODO(tflift): format-verbs: `%d` is given a string, so 0.11 put
    #   `%!d(string=...)` in the value; that text is kept, but it is probably a
    #   bug: mend it when what it names may change
    value = format("db-%%!d(string=%s)", var.shard)
  }
}

output "name" {
  value = null_resource.name.triggers.value
}

output "padded" {
  value = format("db-%02d", var.shard + 1)
}
