resource "null_resource" "node" {
  count = 2

  triggers = {
    name = "node${count.index}"
  }
}

module "fleet" {
  source = "./fleet"
}

locals {
  colours = ["blue", "green"]
  hosts   = "${formatlist("%s.%s", null_resource.node.*.triggers.name, "internal")}"
  padded  = "${concat(formatlist("%s-a", null_resource.node.*.triggers.name), list("spare"))}"
}

output "by_colour" {
  value = "${zipmap(local.colours, formatlist("http://%s", null_resource.node.*.triggers.name))}"
}

output "paired" {
  value = "${formatlist("%s=%s", local.colours, formatlist("<%s>", null_resource.node.*.triggers.name))}"
}

output "first_two" {
  value = "${slice(formatlist("%s!", null_resource.node.*.triggers.name), 0, 2)}"
}

output "picked" {
  value = "${local.hosts[1]} ${local.padded[2]} ${module.fleet.urls[1]}"
}

output "unmeasured" {
  value = "${formatlist("plain-%s", null_resource.node.*.triggers.name)}"
}
