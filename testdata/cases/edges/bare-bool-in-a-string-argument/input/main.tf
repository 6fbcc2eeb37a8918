resource "null_resource" "node" {
  triggers {
    bare   = true
    quoted = "true"
    number = 1.50
    big    = 10000000
    large  = 2500000.0
    exp    = 1e3
  }
}

resource "random_id" "tag" {
  byte_length = 2
  prefix      = false
}

output "bare" {
  value = "${null_resource.node.triggers.bare}"
}
