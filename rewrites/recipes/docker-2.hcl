# docker, within major 2: `labels` was a map in 2.5 and is repeated blocks in 2.23.

reshape "docker_container" "docker_network" "docker_secret" "docker_service" "docker_volume" {
  id   = "container-labels"
  take = ["labels"]
  write {
    dynamic "labels" {
      for_each = old.labels
      content {
        label = labels.key
        value = labels.value
      }
    }
  }
  source = "schema"
}

reshape "docker_container" {
  id   = "container-volume-options-labels"
  in   = "mounts.volume_options"
  take = ["labels"]
  write {
    dynamic "labels" {
      for_each = old.labels
      content {
        label = labels.key
        value = labels.value
      }
    }
  }
  source = "schema"
}

reshape "docker_service" {
  id   = "service-labels"
  in   = ["task_spec.container_spec", "task_spec.container_spec.mounts.volume_options"]
  take = ["labels"]
  write {
    dynamic "labels" {
      for_each = old.labels
      content {
        label = labels.key
        value = labels.value
      }
    }
  }
  source = "schema"
}
