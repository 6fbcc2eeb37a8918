variable "zones" {
  type    = list(string)
  default = ["a", ""]
}

variable "spare" {
  type    = list(string)
  default = []
}

resource "random_shuffle" "zones" {
  input = concat(
    ["first"],
    var.zones,
    var.spare, # usually empty
    [""],
  )
}

output "zones" {
  value = random_shuffle.zones.input
}
