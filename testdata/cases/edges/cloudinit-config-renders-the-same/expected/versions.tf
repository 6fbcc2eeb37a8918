terraform {
  required_version = ">= 1.0"

  required_providers {
    cloudinit = {
      source = "hashicorp/cloudinit"
    }
    null = {
      source = "hashicorp/null"
    }
  }
}
