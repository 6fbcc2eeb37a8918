variable "port" {
  default = "5432"
}

output "site" {
  value = {
    # TODO(tflift): nested-output-maps: 0.11 gave this as a list of one map; put
    #   it in brackets, or drop the `[0]` where the output is read
    database = {
      port = var.port
    }
  }
}
