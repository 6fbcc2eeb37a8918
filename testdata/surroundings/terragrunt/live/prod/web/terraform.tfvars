terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    source = "../../..//modules/web"

    before_hook "announce" {
      commands = ["plan"]
      execute  = ["touch", "${get_tfvars_dir()}/planned"]
    }
  }

  dependencies {
    paths = ["../network"]
  }
}

nodes = 7

greeting = <<TEXT
Hello, ${name} at 100%{ish}
TEXT
