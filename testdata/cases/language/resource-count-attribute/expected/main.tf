resource "null_resource" "many" {
  count = 3
}

resource "null_resource" "single" {
  triggers = {
    a = "x"
    b = "y"
  }
}

output "counts" {
  value = "${length(null_resource.many)} 1"
}
