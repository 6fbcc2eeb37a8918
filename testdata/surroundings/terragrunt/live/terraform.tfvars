# Shared by every folder below.
terragrunt = {
  remote_state {
    backend = "s3"

    config {
      bucket     = "${get_env("STATE_BUCKET", "units")}"
      key        = "${path_relative_to_include()}/terraform.tfstate"
      region     = "us-east-1"
      lock_table = "locks"

      endpoint                    = "MOCK_URL"
      dynamodb_endpoint           = "MOCK_URL"
      force_path_style            = true
      skip_credentials_validation = true
      skip_metadata_api_check     = true
    }
  }

  terraform {
    extra_arguments "stage" {
      commands           = ["${get_terraform_commands_that_need_vars()}"]
      optional_var_files = ["${get_tfvars_dir()}/${find_in_parent_folders("stage.tfvars", "none")}"]
    }

    extra_arguments "no_questions" {
      commands  = ["destroy"]
      arguments = ["-force"]
    }
  }
}
