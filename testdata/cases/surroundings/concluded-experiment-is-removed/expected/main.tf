terraform {
  required_version = ">= 1.0"
}

variable "name" {
  type = string

  validation {
    condition     = var.name != ""
    error_message = "The name must not be empty."
  }
}
