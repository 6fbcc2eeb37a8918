terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }
}

readers = ["ann", "bo"]
