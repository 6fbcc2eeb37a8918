data "http" "address" {
  url = "https://address.example.com"
}

output "range" {
  value = "${chomp(data.http.address.body)}/32"
}
