variable "guests" {
  type    = list(string)
  default = ["cy", "di"]
}

variable "host" {
  default = "ann"
}

output "everyone" {
  value = concat(
    [
      var.host,
      upper(var.host),
    ],
    var.guests,
  )
}
