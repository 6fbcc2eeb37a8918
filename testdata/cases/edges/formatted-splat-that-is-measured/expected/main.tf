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
  hosts   = [for item in null_resource.node.*.triggers.name : format("%s.%s", item, "internal")]
  padded  = concat([for item in null_resource.node.*.triggers.name : format("%s-a", item)], ["spare"])
}

output "by_colour" {
  value = zipmap(local.colours, [for item in null_resource.node.*.triggers.name : format("http://%s", item)])
}

output "paired" {
  value = formatlist("%s=%s", local.colours, [for item in null_resource.node.*.triggers.name : format("<%s>", item)])
}

output "first_two" {
  value = slice([for item in null_resource.node.*.triggers.name : format("%s!", item)], 0, 2)
}

output "picked" {
  value = "${local.hosts[1]} ${local.padded[2]} ${module.fleet.urls[1]}"
}

output "unmeasured" {
  value = formatlist("plain-%s", null_resource.node.*.triggers.name)
}
