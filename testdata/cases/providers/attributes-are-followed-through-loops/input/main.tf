terraform {
  required_version = ">= 1.3"

  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "~> 2.0"
    }
  }
}

resource "random_id" "shard" {
  count       = 2
  byte_length = 4
}

locals {
  by_name   = zipmap(["left", "right"], random_id.shard)
  by_length = { for shard in random_id.shard : shard.byte_length => shard... }
}

resource "random_pet" "cluster" {
  keepers = {
    listing = "%{for shard in random_id.shard}${shard.b64} %{endfor}"
    named   = local.by_name["left"].b64
    grouped = local.by_length[4][1].b64
    looked  = lookup(random_id.shard[0], "b64")
  }
}

output "length" {
  value = length(random_pet.cluster.keepers.listing)
}
