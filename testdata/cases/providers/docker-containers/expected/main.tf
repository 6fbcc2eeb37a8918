resource "docker_image" "web" {
  name = "nginx"
}

resource "docker_container" "web" {
  name  = "web"
  image = docker_image.web.image_id

  networks_advanced {
    name = "front"
  }

  labels {
    label = "team"
    value = "shop"
  }
}

output "address" {
  value = docker_container.web.network_data[0].ip_address
}
