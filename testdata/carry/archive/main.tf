data "terraform_remote_state" "audit" {
  backend = "local"

  config {
    path = "../audit/terraform.tfstate"
  }
}

module "2nd_shelf" {
  source = "../modules/marker"
  text   = "${data.terraform_remote_state.audit.report}"
}
