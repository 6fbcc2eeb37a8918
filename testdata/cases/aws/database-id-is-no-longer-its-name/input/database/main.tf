variable "replicate_from" {
  default = ""
}

resource "aws_db_instance" "main" {
  count               = 1
  name                = "shop"
  username            = "shop"
  instance_class      = "db.t2.micro"
  replicate_source_db = "${var.replicate_from}"
}

output "id" {
  value = "${join("", aws_db_instance.main.*.id)}"
}
