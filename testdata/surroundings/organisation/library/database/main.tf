variable "replica" {
  default = false
}

variable "nodes" {
  default = 7
}

variable "tags" {
  type = "map"

  default = {
    team = "data"
    tier = "test"
  }
}

resource "null_resource" "primary" {
  triggers = "${merge(var.tags, map("quorum", var.nodes / 2))}"
}

resource "null_resource" "replica" {
  count = "${var.replica == "1" ? 1 : 0}"

  triggers {
    edition = "first"
  }
}
