resource "docker_service" "wiki" {
  name = "wiki"

  task_spec {
    container_spec {
      # TODO(tflift): unquote-references: a name that stood in plain quotes is
      #   now a reference, so this value changes (also at `secret_id`)
      image = docker_image.wiki.name

      secrets {
        secret_id = docker_secret.admin.id
        file_name = "admin"
      }
    }
  }
}
