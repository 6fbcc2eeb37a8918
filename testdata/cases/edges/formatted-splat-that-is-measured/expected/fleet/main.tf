resource "null_resource" "ship" {
  count = 3

  triggers = {
    name = "ship${count.index}"
  }
}

output "urls" {
  value = [for item in null_resource.ship.*.triggers.name : format("https://%s/", item)]
}
