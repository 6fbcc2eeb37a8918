resource "docker_secret" "admin" {
  name = "admin"
  data = "b25l"
}

resource "docker_service" "wiki" {
  name = "wiki"

  task_spec {
    container_spec {
      image = "wiki:4"

      env = {
        # TODO(tflift): unquote-references: a name that stood in plain quotes is
        #   now a reference, so this value changes (also at `file_name`)
        TOKEN_FILE = "/run/secrets/${docker_secret.admin.name}"
      }

      secrets {
        secret_id = docker_secret.admin.id
        file_name = "/run/secrets/${docker_secret.admin.name}"
      }
    }
  }
}
