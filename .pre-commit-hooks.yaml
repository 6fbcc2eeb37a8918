# A file stands for its whole module, so two processes must not share the files of one commit.
- id: tflift
  name: tflift
  description: Migrate Terraform 0.11 configuration in place.
  entry: tflift --write
  language: rust
  files: \.(tf|tfvars)(\.json)?$
  require_serial: true

- id: tflift-check
  name: tflift check
  description: Fail if Terraform configuration is left to migrate.
  entry: tflift --check
  language: rust
  files: \.(tf|tfvars)(\.json)?$
  require_serial: true
