# google and google-beta, from 4 to 5.

unset "provider" {
  id        = "provider-credentials"
  arguments = ["credentials", "access_token", "project", "region", "zone"]
  source    = "Version 5 upgrade guide: empty strings in the provider block"
}

unset "google_bigquery_table" {
  id        = "bigquery-table-schema"
  arguments = ["schema"]
  source    = "Version 5 upgrade guide: google_bigquery_table"
}

default "google_logging_project_sink" {
  id       = "logging-project-sink-unique-writer-identity"
  argument = "unique_writer_identity"
  value    = false
  source   = "Version 5 upgrade guide: google_logging_project_sink"
}

# google 2 did not have the argument.
default "google_compute_router_nat" {
  id       = "compute-router-nat-enable-endpoint-independent-mapping"
  when     = old_major != 2
  argument = "enable_endpoint_independent_mapping"
  value    = true
  message  = "A NAT that google 3 or 4 made has endpoint-independent mapping on, and one that is made again has it off. Write enable_endpoint_independent_mapping = true to keep it."
  source   = "Version 5 upgrade guide: google_compute_router_nat"
}

default "google_compute_security_policy" {
  id       = "compute-security-policy-enforce-on-key"
  in       = "rule.rate_limit_options"
  when     = old.enforce_on_key_name == null
  argument = "enforce_on_key"
  value    = "ALL"
  source   = "Version 5 upgrade guide: google_compute_security_policy"
}

rename "google_compute_node_group" {
  id     = "compute-node-group-size"
  names  = { size = "initial_size" }
  source = "Version 5 upgrade guide: google_compute_node_group"
}

reference "google_compute_node_group" {
  id        = "compute-node-group-size-read"
  attribute = "size"
  read      = new.size
  source    = "Version 5 upgrade guide: google_compute_node_group"
}

reshape "google_secret_manager_secret" {
  id   = "secret-manager-secret-automatic"
  in   = "replication"
  when = old.automatic == true
  take = ["automatic"]
  write {
    auto {}
  }
  message = "automatic is gone. Write an empty auto block where it is true."
  source  = "Version 5 upgrade guide: google_secret_manager_secret"
}

report "google_service_networking_connection" {
  id      = "service-networking-connection-deletion-policy"
  when    = old.deletion_policy == null
  message = "Destroying this now deletes the connection and not only its peering, which can fail for a while after the last service that used it is gone. deletion_policy = \"ABANDON\" leaves it in place."
  source  = "Version 5 upgrade guide: google_service_networking_connection"
}

# Kubernetes Engine
default "google_container_node_pool" {
  id       = "container-node-pool-auto-repair"
  in       = "management"
  argument = "auto_repair"
  value    = false
  source   = "Version 5 upgrade guide: google_container_node_pool"
}

default "google_container_cluster" {
  id       = "container-cluster-auto-repair"
  in       = "node_pool.management"
  argument = "auto_repair"
  value    = false
  source   = "Version 5 upgrade guide: google_container_node_pool"
}

default "google_container_node_pool" {
  id       = "container-node-pool-auto-upgrade"
  in       = "management"
  argument = "auto_upgrade"
  value    = false
  source   = "Version 5 upgrade guide: google_container_node_pool"
}

default "google_container_cluster" {
  id       = "container-cluster-auto-upgrade"
  in       = "node_pool.management"
  argument = "auto_upgrade"
  value    = false
  source   = "Version 5 upgrade guide: google_container_node_pool"
}

reshape "google_container_cluster" {
  id   = "container-cluster-enable-binary-authorization"
  take = ["enable_binary_authorization"]
  write {
    binary_authorization {
      evaluation_mode = old.enable_binary_authorization ? "PROJECT_SINGLETON_POLICY_ENFORCE" : "DISABLED"
    }
  }
  source = "Version 5 upgrade guide: google_container_cluster"
}

report "google_container_cluster" {
  id      = "container-cluster"
  when    = old.deletion_protection == null
  message = "deletion_protection is new and defaults to true, so Terraform now refuses to destroy or replace this. Write true to accept that, or false to go on as before."
  source  = "Version 5 upgrade guide: google_container_cluster"
}

report "google_container_cluster" {
  id      = "container-cluster-ip-allocation-policy-changes"
  when    = old.ip_allocation_policy == null && old.networking_mode == null
  message = "A cluster that is made again will be VPC-native. Write networking_mode = \"ROUTES\" if it uses routes and must go on doing so."
  source  = "Version 5 upgrade guide: google_container_cluster"
}

report "google_container_cluster" "google_container_node_pool" {
  id      = "container-cluster-location"
  when    = old.location == null
  message = "With no location, the provider's region now comes before its zone. Write location."
  source  = "Version 5 upgrade guide: default location, region and zone"
}

report "google_cloudiot_registry" "google_cloudiot_device" {
  id      = "cloudiot-registry"
  message = "Google has shut down IoT Core. Remove this resource, and run terraform state rm on it before the upgrade."
  source  = "Version 5 upgrade guide: cloudiot is now removed"
}

report "google_bigquery_dataset" "google_bigquery_table" "google_cloudfunctions_function" "google_composer_environment" "google_compute_disk" "google_compute_image" "google_compute_instance" "google_compute_instance_from_template" "google_compute_instance_template" "google_compute_region_disk" "google_compute_snapshot" "google_dataflow_job" "google_dataproc_cluster" "google_dataproc_job" "google_dns_managed_zone" "google_filestore_instance" "google_kms_crypto_key" "google_ml_engine_model" "google_project" "google_pubsub_subscription" "google_pubsub_topic" "google_redis_instance" "google_spanner_instance" "google_storage_bucket" "google_tpu_node" {
  id       = "terraform-labels"
  argument = "labels"
  level    = "note"
  message  = "The first plan copies these labels to terraform_labels, which changes nothing in Google Cloud."
  source   = "Version 5 upgrade guide: Provider-level Labels Rework"
}

report "google_compute_instance" {
  id       = "empty-compute-instance-confidential-instance-config"
  argument = "confidential_instance_config"
  when     = is_empty(old.confidential_instance_config)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_compute_instance_template" {
  id       = "empty-compute-instance-template-confidential-instance-config"
  argument = "confidential_instance_config"
  when     = is_empty(old.confidential_instance_config)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}
