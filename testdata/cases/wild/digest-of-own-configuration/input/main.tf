resource "null_resource" "announce" {
  triggers {
    code = "${md5(file("${path.module}/main.tf"))}"
  }
}
