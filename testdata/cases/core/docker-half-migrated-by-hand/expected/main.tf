resource "docker_image" "wiki" {
  name = "wiki:4"
}

resource "docker_secret" "admin" {
  name = "admin"
  data = "b25l"
}

resource "docker_volume" "pages" {}

resource "docker_network" "inner" {
  name = "inner"
}

resource "docker_service" "wiki" {
  name = "wiki"

  task_spec {
    container_spec {
      # TODO(tflift): unquote-references: a name that stood in plain quotes is
      #   now a reference, so this value changes (also at `secret_id`,
      #   `file_name`, `source`, `networks`)
      image = docker_image.wiki.name

      secrets {
        secret_id = docker_secret.admin.id
        file_name = "/run/secrets/${docker_secret.admin.name}"
      }

      env = {
        WIKI_MODE = "private"
      }

      mounts {
        target = "/srv/pages"
        source = docker_volume.pages.name
        type   = "volume"
      }
    }

    networks = [docker_network.inner.name]
  }
}
