terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    source = "../../..//modules/network"
  }
}

ranges = ["192.0.2.0/25", "192.0.2.128/25"]
public = true
mode   = 0644

tags = {
  team = "shop"
}
