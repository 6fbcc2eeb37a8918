variable "flags" {
  type = map(string)

  default = {
    a = "yes"
  }
}

locals {
  sizes = {
    small = 1
  }

  on = {
    a = "1" # 0.11 read true as "1"
  }
}

output "all" {
  value = "${lookup(var.flags, "b", false)} ${lookup(local.sizes, "big", "none")} ${lookup(local.sizes, "small") == 1} ${lookup(local.on, "b", true)} ${lookup(local.on, "a", 5)}"
}
