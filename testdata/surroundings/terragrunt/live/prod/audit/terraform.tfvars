terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    extra_arguments "retention" {
      commands           = ["plan", "apply"]
      required_var_files = ["../../retention.tfvars"]
    }
  }
}

readers = ["ann", "bo"]
