variable "replicas" {
  type    = string
  default = "1"
}

variable "port" {
  type    = string
  default = 80
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "summary" {
  value = "${var.replicas == "1"} ${var.port != "80"} ${length(var.zones) == 2}"
}
