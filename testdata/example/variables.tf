variable "region" {
  default = "eu-north-1"
}

variable "nodes" {
  default = 7
}

variable "monitored" {
  default = true
}

variable "office_ranges" {
  type    = "list"
  default = ["192.0.2.0/24"]
}

variable "password" {}
