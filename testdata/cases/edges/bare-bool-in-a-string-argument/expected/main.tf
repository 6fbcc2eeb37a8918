resource "null_resource" "node" {
  triggers = {
    bare   = "1" # 0.11 read true as "1"
    quoted = "true"
    number = 1.50
    big    = 10000000
    large  = 2500000.0
    exp    = 1e3
  }
}

resource "random_id" "tag" {
  byte_length = 2
  prefix      = "0" # 0.11 read false as "0"
}

output "bare" {
  value = null_resource.node.triggers.bare
}
