data "http" "address" {
  url = "https://address.example.com"

  lifecycle {
    postcondition {
      condition     = self.status_code == 200
      error_message = "The server answered with status ${self.status_code}."
    }
  }
}

output "range" {
  value = "${chomp(data.http.address.body)}/32"
}
