variable "rack" {
  default = "010"
}

output "next" {
  # TODO(tflift): implicit-conversions: this can be text with a leading 0 or 0x,
  #   which 0.11 read as octal or hex where it wanted a number and later
  #   releases do not; write the number that is meant without the prefix
  value = var.rack + 1
}
