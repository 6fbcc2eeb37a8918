provider "null" {
}

resource "null_resource" "node" {
}
