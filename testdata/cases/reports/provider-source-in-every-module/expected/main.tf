data "terraform_remote_state" "net" {
  backend = "local"
}

module "dns" {
  source = "./dns"
}
