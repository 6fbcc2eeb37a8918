terraform {
  required_version = ">= 0.12"

  required_providers {
    random = "~> 2.1"
  }
}
