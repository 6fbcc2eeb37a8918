resource "digitalocean_droplet" "relay" {
  name   = "relay"
  image  = "relay-image"
  region = "ams3"
  size   = "s-1vcpu-1gb"

  provisioner "remote-exec" {
    inline = ["uptime"]
  }

  connection {
    host = self.ipv4_address
  }
}
