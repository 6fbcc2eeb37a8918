terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    source = "../../..//modules/web"
  }
}

nodes    = 4
greeting = "planted-3f9c-secret"
