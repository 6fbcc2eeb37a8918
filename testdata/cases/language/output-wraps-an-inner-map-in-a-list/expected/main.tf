variable "port" {
  default = "5432"
}

output "site" {
  value = {
    # TODO(tflift): nested-output-maps: 0.11 gave this inner map as a list of
    #   one map, and later releases give the map; drop the `[0]` wherever the
    #   output is read, or put the map in brackets
    database = {
      port = var.port
    }
  }
}
