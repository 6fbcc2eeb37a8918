variable "replicate_from" {
  default = ""
}

resource "aws_db_instance" "main" {
  count               = 1
  db_name             = var.replicate_from == "" ? "shop" : null
  username            = var.replicate_from == "" ? "shop" : null
  instance_class      = "db.t2.micro"
  replicate_source_db = var.replicate_from == "" ? null : var.replicate_from
}

output "id" {
  value = join("", aws_db_instance.main.*.identifier)
}
