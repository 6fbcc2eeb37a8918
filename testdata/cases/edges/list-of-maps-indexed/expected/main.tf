locals {
  pools = [
    {
      name = "a"
      size = 3
      spot = "1" # 0.11 read true as "1"
    },
    {
      name = "b"
    },
  ]
}

resource "null_resource" "pool" {
  count = length(local.pools)

  triggers = {
    size = floor(lookup(local.pools[count.index], "size", 1) / 2)
    spot = lookup(local.pools[count.index], "spot", false)
    big  = tostring(lookup(local.pools[count.index], "size", "1")) == "3" ? "y" : "n"
  }
}

output "sizes" {
  value = null_resource.pool.*.triggers.size
}
