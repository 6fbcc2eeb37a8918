variable "owner" {}

variable "limits" {
  type = object({ cpu = number, memory = number })
  default = {
    cpu    = 256
    memory = 512
  }
}

resource "random_shuffle" "reviewers" {
  input = [var.owner]
}

resource "null_resource" "job" {
  for_each = toset(["import", "export"])

  triggers = {
    owner = var.owner
    spec = jsonencode({
      name   = each.key
      cpu    = var.limits.cpu
      memory = var.limits.memory
      port   = 8080
    })
  }
}
