provider "docker" {
  version = "~> 2.5"
}

resource "docker_image" "web" {
  name = "nginx"
}

resource "docker_container" "web" {
  name     = "web"
  image    = "${docker_image.web.latest}"
  networks = ["front"]

  labels {
    team = "shop"
  }
}

output "address" {
  value = "${docker_container.web.ip_address}"
}
