variable "enabled" {
  type    = string
  default = "1" # 0.11 read true as "1"
}

resource "null_resource" "node" {
  # TODO(tflift): equality: a bare bool was 1 or 0 in 0.11, so these were never
  #   equal; if that is a bug, use the value as the condition
  count = var.enabled == "true" ? 1 : 0
}

output "summary" {
  value = "${length(null_resource.node.*.id)} ${true == tobool(var.enabled)}"
}
