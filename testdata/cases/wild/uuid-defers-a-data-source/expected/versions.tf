terraform {
  required_version = ">= 0.12"

  required_providers {
    archive = "~> 1.2"
    null    = "~> 2.1"
  }
}
