# docker, from 3 to 4.

drop "docker_network" {
  id        = "network-check-duplicate"
  arguments = ["check_duplicate"]
  source    = "V3 to V4 migration guide: docker_network"
}
