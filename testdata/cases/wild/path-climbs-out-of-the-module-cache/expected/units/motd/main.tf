locals {
  motd = templatefile("${path.module}/motd.tpl", {
    # TODO(tflift): module-paths: this path has another value, so `value` of
    #   output.motd changes; accept that or add it to `ignore_changes`
    texts = "${path.root}/texts"
  })
}

output "text" {
  value = local.motd
}
