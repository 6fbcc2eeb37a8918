# The arguments of google that a plan may fill in without changing the resource. `--plan` takes any other for a change.

harmless "*" {
  id          = "only-for-the-provider"
  arguments   = ["deletion_policy", "force_destroy"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "*" {
  id          = "labels-in-the-state"
  arguments   = ["terraform_labels"]
  when_filled = "state-only"
  message     = "It is a copy of labels within the state. What is sent is effective_labels."
  source      = "Version 5 upgrade guide: Provider-level Labels Rework"
}

harmless "google_bigquery_table" "google_bigtable_instance" "google_cloud_run_v2_job" "google_cloud_run_v2_service" "google_container_cluster" "google_folder" "google_secret_manager_secret" "google_spanner_database" "google_sql_database_instance" {
  id          = "protection-in-the-state"
  arguments   = ["deletion_protection"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "google_compute_disk" {
  id          = "disk-snapshot-before-destroy"
  arguments   = ["create_snapshot_before_destroy"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
  id          = "group-waits"
  arguments   = ["wait_for_instances_status"]
  when_filled = "state-only"
  message     = "It only tells the provider how to apply or destroy."
  source      = "Documentation of the arguments"
}

harmless "google_bigquery_table" {
  id          = "table-generated-schema"
  arguments   = ["ignore_auto_generated_schema"]
  when_filled = "state-only"
  message     = "It only tells the provider how to compare schemas."
  source      = "Documentation of the arguments"
}

harmless "google_compute_subnetwork" {
  id          = "flow-log-filter"
  arguments   = ["log_config.filter_expr"]
  when_filled = "as-it-was"
  message     = "\"true\" logs every flow, as no filter does."
  source      = "Source of 7.33.0: resource_compute_subnetwork.go"
}
