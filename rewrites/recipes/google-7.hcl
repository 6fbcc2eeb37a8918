# google and google-beta, from 6 to 7.

default "google_project_service" {
  id       = "project-service-disable-on-destroy"
  argument = "disable_on_destroy"
  value    = true
  source   = "Version 7 upgrade guide: google_project_service"
}

drop "data.google_service_account_key" {
  id        = "data-service-account-key-project"
  arguments = ["project"]
  source    = "Version 7 upgrade guide: data source google_service_account_key"
}

rename "google_bigtable_table_iam_binding" "google_bigtable_table_iam_member" "google_bigtable_table_iam_policy" {
  id     = "bigtable-table-iam-binding-instance"
  names  = { instance = "instance_name" }
  source = "Version 7 upgrade guide: google_bigtable_table_iam_binding"
}

report "google_compute_subnetwork" {
  id       = "compute-subnetwork-enable-flow-logs-changes"
  argument = "enable_flow_logs"
  message  = "enable_flow_logs is gone. Write a log_config block where it is true."
  source   = "Version 7 upgrade guide: google_compute_subnetwork"
}

# A topic's bare name was completed with the provider's project. Now it differs from the state, which
# replaces the notification.
convert "google_storage_notification" {
  id       = "storage-notification-topic"
  argument = "topic"
  when     = is_set(attribute_of(old.topic, "google_pubsub_topic.name", "id"))
  value    = attribute_of(it, "google_pubsub_topic.name", "id")
  source   = "Version 7 upgrade guide: google_storage_notification"
}

convert "google_storage_notification" {
  id       = "storage-notification-topic-convert"
  argument = "topic"
  when     = startswith(old.topic, "//pubsub.googleapis.com/")
  value    = trimprefix(it, "//pubsub.googleapis.com/")
  source   = "Version 7 upgrade guide: google_storage_notification"
}

report "google_storage_notification" {
  id       = "storage-notification-topic-changes"
  when     = !startswith(old.topic, "projects/")
  unless   = is_set(attribute_of(old.topic, "google_pubsub_topic.id", "id"))
  argument = "topic"
  message  = "Any form of topic but projects/PROJECT/topics/NAME is now refused, or replaces the notification. Write that form, as the id of a google_pubsub_topic has."
  source   = "Version 7 upgrade guide: google_storage_notification; source of 7.33.0"
}

reference "google_storage_notification" {
  id        = "storage-notification-topic-read"
  attribute = "topic"
  read      = "//pubsub.googleapis.com/${new.topic}"
  source    = "Version 7 upgrade guide: google_storage_notification"
}

report "google_storage_transfer_job" {
  id       = "storage-transfer-job-path"
  in       = ["transfer_spec.gcs_data_sink", "transfer_spec.gcs_data_source"]
  when     = startswith(old.path, "/")
  argument = "path"
  message  = "A path may no longer start with \"/\"."
  source   = "Version 7 upgrade guide: google_storage_transfer_job"
}

report "google_tpu_node" "data.google_tpu_tensorflow_versions" {
  id      = "tpu-node"
  message = "TPU nodes are gone. Make a google_tpu_v2_vm in its place, and destroy the node before the upgrade."
  source  = "Version 7 upgrade guide: google_tpu_node"
}

default "google_artifact_registry_repository" {
  id       = "public-docker-repository"
  in       = "remote_repository_config.docker_repository"
  when     = old.custom_repository == null
  argument = "public_repository"
  value    = "DOCKER_HUB"
  source   = "Version 7 upgrade guide: google_artifact_registry_repository"
}

default "google_artifact_registry_repository" {
  id       = "public-maven-repository"
  in       = "remote_repository_config.maven_repository"
  when     = old.custom_repository == null
  argument = "public_repository"
  value    = "MAVEN_CENTRAL"
  source   = "Version 7 upgrade guide: google_artifact_registry_repository"
}

default "google_artifact_registry_repository" {
  id       = "public-npm-repository"
  in       = "remote_repository_config.npm_repository"
  when     = old.custom_repository == null
  argument = "public_repository"
  value    = "NPMJS"
  source   = "Version 7 upgrade guide: google_artifact_registry_repository"
}

default "google_artifact_registry_repository" {
  id       = "public-python-repository"
  in       = "remote_repository_config.python_repository"
  when     = old.custom_repository == null
  argument = "public_repository"
  value    = "PYPI"
  source   = "Version 7 upgrade guide: google_artifact_registry_repository"
}
