# google and google-beta, from 5 to 6.

# New resources would get the label goog-terraform-provisioned.
default "provider" {
  id       = "provider-add-terraform-attribution-label"
  argument = "add_terraform_attribution_label"
  value    = false
  source   = "Version 6 upgrade guide: attribution label"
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
  message = "Terraform now refuses to destroy or replace a project. Write deletion_policy = \"PREVENT\" to accept that, or \"DELETE\" to go on as before."
  source  = "Version 6 upgrade guide: google_project"
}

report "google_folder" "google_cloud_run_v2_service" "google_cloud_run_v2_job" {
  id      = "folder"
  when    = old.deletion_protection == null
  message = "deletion_protection is new and defaults to true, so Terraform now refuses to destroy or replace this. Write true to accept that, or false to go on as before."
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
default "google_storage_bucket" {
  id       = "storage-bucket-age"
  in       = "lifecycle_rule.condition"
  when     = old.age == 0 && old.no_age == null
  unless   = old_major < 4
  argument = "send_age_if_zero"
  value    = true
  source   = "Version 6 upgrade guide: google_storage_bucket; source of 3.90.0 and 4.40.0"
}

# An empty list used to remove the ranges that exist.
default "google_compute_subnetwork" {
  id       = "compute-subnetwork-secondary-ip-range"
  when     = old.secondary_ip_range == []
  argument = "send_secondary_ip_range_if_empty"
  value    = true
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

# Google reports "NONE" for some instances, which the provider now reads, and would replace them for.
ignore "google_compute_instance" "google_compute_instance_template" {
  id       = "key-revocation-action"
  when     = old.key_revocation_action_type == null
  argument = "key_revocation_action_type"
  source   = "Changelog 6.9.0; Compute Engine API: keyRevocationActionType"
}

report "google_spanner_database" {
  id       = "empty-spanner-database-encryption-config"
  argument = "encryption_config"
  when     = is_empty(old.encryption_config)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
