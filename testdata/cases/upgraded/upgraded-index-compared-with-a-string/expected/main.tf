locals {
  leader = "0"
}

resource "null_resource" "worker" {
  count = 3

  triggers = {
    # TODO(tflift): never-equal: a number and a string are never equal, though
    #   0.11 converted them; give both one type
    role = count.index == local.leader ? "leader" : "follower"
  }
}
