variable "stage" {
  default = "live"
}

output "size" {
  value = (
    var.stage == "live"
    ? "large"
    : "small"
  )
}
