resource "null_resource" "ship" {
  count = 3

  triggers = {
    name = "ship${count.index}"
  }
}

output "urls" {
  value = "${formatlist("https://%s/", null_resource.ship.*.triggers.name)}"
}
