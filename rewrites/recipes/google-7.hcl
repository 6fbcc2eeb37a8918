# google and google-beta, from 6 to 7.

default "google_project_service" {
  argument = "disable_on_destroy"
  value    = true
  source   = "Version 7 upgrade guide: google_project_service"
}

drop "data.google_service_account_key" {
  arguments = ["project"]
  source    = "Version 7 upgrade guide: data source google_service_account_key"
}

rename "google_bigtable_table_iam_binding" "google_bigtable_table_iam_member" "google_bigtable_table_iam_policy" {
  from   = "instance"
  to     = "instance_name"
  source = "Version 7 upgrade guide: google_bigtable_table_iam_binding"
}

report "google_compute_subnetwork" {
  argument = "enable_flow_logs"
  message  = "enable_flow_logs is gone. Write a log_config block where it is true."
  source   = "Version 7 upgrade guide: google_compute_subnetwork"
}

report "google_storage_notification" {
  when     = !startswith(old.topic, "projects/")
  argument = "topic"
  level    = "note"
  message  = "topic must now have the form projects/PROJECT/topics/NAME, as the id of a google_pubsub_topic has."
  source   = "Version 7 upgrade guide: google_storage_notification"
}

report "google_storage_transfer_job" {
  in       = ["transfer_spec.gcs_data_sink", "transfer_spec.gcs_data_source"]
  when     = startswith(old.path, "/")
  argument = "path"
  level    = "note"
  message  = "A path may no longer start with \"/\"."
  source   = "Version 7 upgrade guide: google_storage_transfer_job"
}

report "google_tpu_node" "data.google_tpu_tensorflow_versions" {
  message = "TPU nodes are gone. Make a google_tpu_v2_vm in its place, and destroy the node before the upgrade."
  source  = "Version 7 upgrade guide: google_tpu_node"
}
