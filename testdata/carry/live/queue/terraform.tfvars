terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    source = "../../modules//queue"

    after_hook "never_run_by_tflift" {
      commands = ["apply"]
      execute  = ["false"]
    }
  }
}

workers = 7
