# A file stands for its whole module, so two processes must not share the files of one commit.
# The first two run the tflift on the PATH, and compile nothing. The others build it, with Rust.
- id: tflift-installed
  name: tflift
  description: Migrate Terraform configuration in place.
  entry: tflift --write
  language: system
  files: \.(tf|tofu|tfvars)(\.json)?$
  require_serial: true

- id: tflift-check-installed
  name: tflift check
  description: Fail if Terraform configuration is left to migrate.
  entry: tflift --check
  language: system
  files: \.(tf|tofu|tfvars)(\.json)?$
  require_serial: true

- id: tflift
  name: tflift
  description: Migrate Terraform configuration in place.
  entry: tflift --write
  language: rust
  files: \.(tf|tofu|tfvars)(\.json)?$
  require_serial: true

- id: tflift-check
  name: tflift check
  description: Fail if Terraform configuration is left to migrate.
  entry: tflift --check
  language: rust
  files: \.(tf|tofu|tfvars)(\.json)?$
  require_serial: true
