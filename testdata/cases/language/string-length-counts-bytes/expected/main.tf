variable "city" {
  default = "Zürich"
}

output "size" {
  # TODO(tflift): unicode-text: `length` counted bytes and now counts
  #   characters, and this text is not ASCII; check the result
  value = length(var.city)
}
