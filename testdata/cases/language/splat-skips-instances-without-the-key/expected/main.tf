variable "roles" {
  type    = list(string)
  default = ["primary", "replica"]
}

resource "null_resource" "db" {
  count    = 2
  triggers = { (var.roles[count.index]) = "db${count.index}" }
}

output "replicas" {
  value = [for item in null_resource.db : item.triggers.replica if contains(keys(item.triggers), "replica")]
}
