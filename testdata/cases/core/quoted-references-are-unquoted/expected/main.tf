resource "docker_service" "wiki" {
  name = "wiki"

  task_spec {
    container_spec {
      # TODO(tflift): unquote-references: `docker_image.wiki.name` stood in
      #   plain quotes and is now a reference, so this value changes -- at
      #   `secret_id`: `docker_secret.admin.id` stood in plain quotes and is now
      #   a reference, so this value changes
      image = docker_image.wiki.name

      secrets {
        secret_id = docker_secret.admin.id
        file_name = "admin"
      }
    }
  }
}
