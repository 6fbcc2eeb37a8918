variable "prefixes" {
  type    = list(string)
  default = ["web", ""]
}

resource "random_id" "node" {
  count       = 2
  byte_length = 2
  prefix      = element(var.prefixes, count.index)
}

output "prefixes" {
  # TODO(tflift): unset-attributes: 0.11 skipped instances with no `prefix` in
  #   the state; if it lacks any, add `compact()`
  value = join(",", random_id.node.*.prefix)
}
