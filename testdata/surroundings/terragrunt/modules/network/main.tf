terraform {
  backend "s3" {}
}

variable "stage" {}
variable "public" {}
variable "mode" {}

variable "ranges" {
  default = []
}

variable "tags" {
  default = {
    owner = "platform"
  }
}

resource "null_resource" "subnet" {
  count    = "${length(var.ranges)}"
  triggers = "${merge(var.tags, map("range", var.ranges[count.index], "name", "${var.stage}-${var.public}-${var.mode}"))}"
}
