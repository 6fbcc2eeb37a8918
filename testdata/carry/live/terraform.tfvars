terragrunt = {
  remote_state {
    backend = "s3"

    config {
      bucket                      = "states"
      key                         = "${path_relative_to_include()}.tfstate"
      lock_table                  = "locks"
      region                      = "us-east-1"
      endpoint                    = "MOCK_URL"
      dynamodb_endpoint           = "MOCK_URL"
      access_key                  = "test"
      secret_key                  = "test"
      force_path_style            = true
      skip_credentials_validation = true
      skip_metadata_api_check     = true
    }
  }

  terraform {
    extra_arguments "stage" {
      commands           = ["${get_terraform_commands_that_need_vars()}"]
      required_var_files = ["${get_parent_tfvars_dir()}/stage.tfvars"]
    }
  }
}
