variable "shard" {
  default = 2
}

resource "null_resource" "name" {
  triggers = {
    # TODO(tflift): format-verbs: 0.11 printed `%!d(string=...)` for `%d`, and
    #   that text is kept; mend it if the value may change
    value = format("db-%%!d(string=%s)", var.shard)
  }
}

output "name" {
  value = null_resource.name.triggers.value
}

output "padded" {
  value = format("db-%02d", var.shard + 1)
}
