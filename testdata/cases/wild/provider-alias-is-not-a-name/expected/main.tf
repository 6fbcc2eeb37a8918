variable "region" {
  default = "east"
}

provider "null" {
  # TODO(tflift): invalid-names: the alias `2nd` is now `_2nd`, but the state
  #   holds the old one; first apply this rename with Terraform 0.11
  alias = "_2nd"
}

provider "null" {
  # TODO(tflift): invalid-names: the alias `${var.region}` is now `var_region`,
  #   but the state holds the old one; first apply this rename with Terraform
  #   0.11
  alias = "var_region"
}

resource "null_resource" "spare" {
  provider = null._2nd
}

resource "null_resource" "regional" {
  provider = null.var_region
}
