# docker, from 2 to 3.

reshape "docker_container" {
  id   = "container-networks"
  when = old.networks != null
  take = ["networks", "network_alias"]
  write {
    dynamic "networks_advanced" {
      for_each = old.networks
      content {
        name    = networks_advanced.value
        aliases = old.network_alias
      }
    }
  }
  source = "V2 to V3 migration guide: docker_container"
}

report "docker_container" {
  id       = "container-links"
  argument = "links"
  message  = "links is gone. Put both containers on one docker_network with networks_advanced, where each is reached by its name or aliases."
  source   = "V2 to V3 migration guide: docker_container"
}

reference "docker_container" {
  id        = "container-ip-address"
  attribute = "ip_address"
  read      = new.network_data[0].ip_address
  source    = "V2 to V3 migration guide: docker_container"
}

reference "docker_container" {
  id        = "container-ip-prefix-length"
  attribute = "ip_prefix_length"
  read      = new.network_data[0].ip_prefix_length
  source    = "V2 to V3 migration guide: docker_container"
}

reference "docker_container" {
  id        = "container-gateway"
  attribute = "gateway"
  read      = new.network_data[0].gateway
  source    = "V2 to V3 migration guide: docker_container"
}

# The guide suggests repo_digest, which is another value; image_id is what latest held.
reference "docker_image" {
  id        = "image-latest"
  attribute = "latest"
  read      = new.image_id
  source    = "V2 to V3 migration guide: docker_image"
}

rename "docker_image" {
  id     = "image-pull-trigger"
  names  = { pull_trigger = "pull_triggers" }
  value  = [it]
  source = "V2 to V3 migration guide: docker_image"
}

rename "docker_image" {
  id = "image-path"
  in = "build"
  names = {
    path      = "context"
    build_arg = "build_args"
  }
  source = "V2 to V3 migration guide: docker_image"
}

reshape "docker_service" {
  id   = "service-networks"
  in   = "task_spec"
  take = ["networks"]
  write {
    dynamic "networks_advanced" {
      for_each = old.networks
      content {
        name = networks_advanced.value
      }
    }
  }
  source = "V2 to V3 migration guide: docker_service"
}
