resource "docker_service" "wiki" {
  name = "wiki"

  task_spec {
    container_spec {
      # TODO(tflift): unquote-references: `docker_image.wiki.name` stood in
      #   plain quotes and is now a reference, which changes this value; if the
      #   text was meant, restore it under `# tflift-ignore: unquote-references`
      #   -- at `secret_id`: `docker_secret.admin.id` stood in plain quotes and
      #   is now a reference, which changes this value; if the text was meant,
      #   restore it under `# tflift-ignore: unquote-references`
      image = docker_image.wiki.name

      secrets {
        secret_id = docker_secret.admin.id
        file_name = "admin"
      }
    }
  }
}
