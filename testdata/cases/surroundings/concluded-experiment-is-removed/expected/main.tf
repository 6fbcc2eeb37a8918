terraform {
  required_version = ">= 0.12.20"
}

variable "name" {
  type = string

  validation {
    condition     = var.name != ""
    error_message = "The name must not be empty."
  }
}
