variable "flags" {
  type = "map"

  default = {
    a = "yes"
  }
}

locals {
  sizes = {
    small = 1
  }

  on = {
    a = true
  }
}

output "all" {
  value = "${lookup(var.flags, "b", false)} ${lookup(local.sizes, "big", "none")} ${lookup(local.sizes, "small") == "1"} ${lookup(local.on, "b", true)} ${lookup(local.on, "a", 5)}"
}
