variable "enabled" {
  type    = string
  default = "1"
}

resource "null_resource" "node" {
  # TODO(tflift): equality: a bare bool was 1 or 0 in 0.11, so with the values
  #   in this tree these were never equal, and they still are not; if that is an
  #   old bug, use the value itself as the condition and review the plan
  count = var.enabled == "true" ? 1 : 0
}

output "summary" {
  value = "${length(null_resource.node.*.id)} ${true == tobool(var.enabled)}"
}
