provider "null" {
  alias = "spare"
}

data "archive_file" "bundle" {
  type        = "zip"
  source_dir  = "network"
  output_path = "bundle.zip"
  excludes    = ["alpha", "beta", "gamma", "planted-secret"]
}

data "terraform_remote_state" "network" {
  backend = "local"

  config {
    path = "network.tfstate"
  }
}

resource "null_resource" "placed" {
  count    = 4
  provider = "null.spare"

  triggers {
    home = "${element(data.archive_file.bundle.excludes, count.index)}"
  }
}

resource "null_resource" "zones" {
  triggers {
    zones = "${join(",", local.zones)}"
  }
}

locals {
  zones = ["${data.terraform_remote_state.network.zones}", "${data.terraform_remote_state.network.name}"]
}

module "east" {
  source = "./site"
}

module "west" {
  source = "./site"
}
