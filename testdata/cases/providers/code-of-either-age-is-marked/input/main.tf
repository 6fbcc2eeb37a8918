provider "random" {
  version = "~> 2.3"
}

variable "release" {
  type = string
}

resource "random_id" "suffix" {
  byte_length = 4

  keepers = {
    release = "${var.release}"
  }
}
