# google and google-beta, from 5 to 6.

report "provider" {
  id      = "provider-add-terraform-attribution-label"
  when    = old.add_terraform_attribution_label == null
  level   = "note"
  message = "New resources get the label goog-terraform-provisioned. Write add_terraform_attribution_label = false to go without."
  source  = "Version 6 upgrade guide: attribution label"
}

rename "google_project" {
  id     = "project-skip-delete"
  names  = { skip_delete = "deletion_policy" }
  value  = it ? "ABANDON" : "DELETE"
  read   = it == "ABANDON"
  source = "Version 6 upgrade guide: google_project"
}

report "google_project" {
  id      = "project-skip-delete-changes"
  when    = old.skip_delete == null && old.deletion_policy == null
  level   = "note"
  message = "Terraform now refuses to destroy or replace a project. Write deletion_policy = \"DELETE\" where that is wanted."
  source  = "Version 6 upgrade guide: google_project"
}

report "google_folder" "google_cloud_run_v2_service" "google_cloud_run_v2_job" {
  id      = "folder"
  level   = "note"
  message = "deletion_protection is new and defaults to true, so Terraform refuses to destroy or replace this. Set it to false where that is wanted."
  source  = "Version 6 upgrade guide: google_folder"
}

# Load balancers
default "google_compute_backend_service" "google_compute_region_backend_service" {
  id       = "compute-backend-service-enabled"
  in       = "iap"
  argument = "enabled"
  value    = true
  source   = "Version 6 upgrade guide: google_compute_backend_service"
}

default "google_compute_region_backend_service" {
  id       = "compute-region-backend-service-connection-draining-timeout-sec"
  argument = "connection_draining_timeout_sec"
  value    = 0
  source   = "Version 6 upgrade guide: google_compute_region_backend_service"
}

default "google_compute_region_backend_service" {
  id       = "compute-region-backend-service-balancing-mode"
  in       = "backend"
  argument = "balancing_mode"
  value    = "CONNECTION"
  source   = "Version 6 upgrade guide: google_compute_region_backend_service"
}

report "google_compute_backend_service" "google_compute_region_backend_service" {
  id       = "compute-backend-service-outlier-detection"
  argument = "outlier_detection"
  message  = "The settings of this block lost their defaults, and one that is left out is cleared. Write the values that the plan would remove."
  source   = "Version 6 upgrade guide: google_compute_backend_service"
}

# Cloud SQL
drop "google_sql_database_instance" {
  id        = "sql-database-instance-require-ssl"
  in        = "settings.ip_configuration"
  when      = old.ssl_mode != null
  arguments = ["require_ssl"]
  source    = "Version 6 upgrade guide: google_sql_database_instance"
}

rename "google_sql_database_instance" {
  id     = "sql-database-instance-ip-configuration-require-ssl"
  in     = "settings.ip_configuration"
  names  = { require_ssl = "ssl_mode" }
  value  = it ? (startswith(top.database_version, "SQLSERVER") ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED") : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
  source = "Version 6 upgrade guide: google_sql_database_instance"
}

# Storage and others
rename "google_storage_bucket" {
  id     = "storage-bucket-no-age"
  in     = "lifecycle_rule.condition"
  names  = { no_age = "send_age_if_zero" }
  value  = !it
  read   = !it
  source = "Version 6 upgrade guide: google_storage_bucket"
}

# Only google 5 and the later releases of 4 sent it.
report "google_storage_bucket" {
  id       = "storage-bucket-age"
  in       = "lifecycle_rule.condition"
  when     = old.age == 0
  unless   = old_major < 4
  argument = "age"
  level    = "note"
  message  = "An age of 0 is no longer sent. Where it can be 0, write send_age_if_zero = true."
  source   = "Version 6 upgrade guide: google_storage_bucket; source of 3.90.0 and 4.40.0"
}

report "google_compute_subnetwork" {
  id       = "compute-subnetwork-secondary-ip-range"
  when     = length(old.secondary_ip_range) == 0
  argument = "secondary_ip_range"
  level    = "note"
  message  = "An empty list no longer removes the secondary ranges that exist. Write send_secondary_ip_range_if_empty = true where it should."
  source   = "Version 6 upgrade guide: google_compute_subnetwork"
}

report "google_container_cluster" {
  id       = "container-cluster-resource-labels"
  argument = "resource_labels"
  level    = "note"
  message  = "The first plan copies these labels to terraform_labels, which changes nothing in Google Cloud."
  source   = "Version 6 upgrade guide: google_container_cluster"
}

drop "google_bigquery_table" {
  id        = "bigquery-table-allow-resource-tags-on-deletion"
  arguments = ["allow_resource_tags_on_deletion"]
  source    = "Version 6 upgrade guide: google_bigquery_table"
}

drop "google_bigquery_reservation" {
  id        = "bigquery-reservation-multi-region-auxiliary"
  arguments = ["multi_region_auxiliary"]
  source    = "Version 6 upgrade guide: google_bigquery_reservation"
}

drop "google_vpc_access_connector" {
  id        = "vpc-access-connector-min-throughput"
  when      = old.min_instances != null
  arguments = ["min_throughput"]
  source    = "Version 6 upgrade guide: google_vpc_access_connector"
}

drop "google_vpc_access_connector" {
  id        = "vpc-access-connector-max-throughput"
  when      = old.max_instances != null
  arguments = ["max_throughput"]
  source    = "Version 6 upgrade guide: google_vpc_access_connector"
}

report "google_datastore_index" {
  id      = "datastore-index"
  message = "This type is gone. Write a google_firestore_index with api_scope = \"DATASTORE_MODE_API\", run terraform state rm on the old resource, and import the new."
  source  = "Version 6 upgrade guide: google_datastore_index"
}
