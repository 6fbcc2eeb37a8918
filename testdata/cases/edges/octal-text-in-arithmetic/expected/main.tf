variable "rack" {
  default = "010"
}

output "next" {
  # TODO(tflift): implicit-conversions: 0.11 read text with a leading 0 or 0x as
  #   octal or hex; write the number without the prefix
  value = var.rack + 1
}
