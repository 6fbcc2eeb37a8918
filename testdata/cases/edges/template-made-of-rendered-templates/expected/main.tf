locals {
  greeting = templatefile("greeting.tpl", {
    visitors = 3
  })
}

locals {
  page = "<p>${local.greeting}</p>"
}

output "page" {
  value = local.page
}
