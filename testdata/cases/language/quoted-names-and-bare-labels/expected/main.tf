variable zone {
  default = "a"
}

output zone {
  value = var.zone
}
