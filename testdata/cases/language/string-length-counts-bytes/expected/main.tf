variable "city" {
  default = "Zürich"
}

output "size" {
  # TODO(tflift): unicode-text: `length` counted bytes in 0.11 and now counts
  #   characters, and this text is not ASCII; check that the result is still
  #   right
  value = length(var.city)
}
