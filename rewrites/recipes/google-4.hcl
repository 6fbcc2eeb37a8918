# google and google-beta, from 3 to 4.

# Defaults that went
default "google_storage_bucket" {
  id       = "storage-bucket-location"
  argument = "location"
  value    = "US"
  source   = "Version 4 upgrade guide: google_storage_bucket"
}

default "google_sql_database_instance" {
  id       = "sql-database-instance-database-version"
  argument = "database_version"
  value    = "MYSQL_5_6"
  source   = "Version 4 upgrade guide: google_sql_database_instance"
}

default "google_spanner_instance" {
  id       = "spanner-instance-num-nodes"
  when     = old.processing_units == null
  argument = "num_nodes"
  value    = 1
  source   = "Version 4 upgrade guide: google_spanner_instance"
}

default "google_compute_firewall" {
  id       = "compute-firewall-source-ranges"
  when     = old.source_tags == null && old.source_service_accounts == null && old.direction != "EGRESS"
  argument = "source_ranges"
  value    = ["0.0.0.0/0"]
  message  = "An ingress rule with no source was open to everyone, and is now refused. Write source_ranges = [\"0.0.0.0/0\"] for such a rule."
  source   = "Version 4 upgrade guide: google_compute_firewall"
}

default "google_project_iam_member" "google_project_iam_binding" "google_project_iam_audit_config" {
  id       = "project-iam-member-project"
  argument = "project"
  value    = data_source("google_client_config").project
  source   = "Version 4 upgrade guide: google_project_iam"
}

unset "google_project" {
  id        = "project-org-id"
  arguments = ["org_id", "folder_id"]
  source    = "Version 4 upgrade guide: google_project"
}

# A project with neither kept the parent that it had.
ignore "google_project" {
  id        = "project-org-id-changes"
  when      = old.org_id == null && old.folder_id == null
  arguments = ["org_id", "folder_id"]
  source    = "Version 4 upgrade guide: google_project"
}

# Kubernetes Engine
default "google_container_cluster" {
  id       = "container-cluster-enable-shielded-nodes"
  when     = old.enable_autopilot == null
  argument = "enable_shielded_nodes"
  value    = false
  source   = "Version 4 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-master-auth"
  when      = old.master_auth.client_certificate_config == null
  arguments = ["master_auth"]
  source    = "Version 4 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-username"
  in        = "master_auth"
  arguments = ["username", "password"]
  source    = "Version 4 upgrade guide: google_container_cluster"
}

report "google_container_cluster" "data.google_container_cluster" {
  id         = "container-cluster-master-auth-username"
  in         = "master_auth"
  attributes = ["username", "password"]
  message    = "Clusters no longer have a user name and password. Sign in with token = data.google_client_config.NAME.access_token instead."
  source     = "Version 4 upgrade guide: google_container_cluster"
}

reference "google_container_cluster" "data.google_container_cluster" {
  id        = "container-cluster-instance-group-urls"
  attribute = "instance_group_urls"
  read      = flatten(new.node_pool[*].managed_instance_group_urls)
  source    = "Version 4 upgrade guide: google_container_cluster"
}

rename "google_container_cluster" "data.google_container_cluster" {
  id     = "container-cluster-identity-namespace"
  in     = "workload_identity_config"
  names  = { identity_namespace = "workload_pool" }
  source = "Version 4 upgrade guide: google_container_cluster"
}

rename "google_container_cluster" {
  id      = "container-cluster-node-metadata"
  in      = ["node_config.workload_metadata_config", "node_pool.node_config.workload_metadata_config"]
  when    = old.node_metadata != "SECURE"
  names   = { node_metadata = "mode" }
  value   = it == "GKE_METADATA_SERVER" ? "GKE_METADATA" : it == "EXPOSE" ? "GCE_METADATA" : "MODE_UNSPECIFIED"
  message = "Write mode = \"GKE_METADATA\" for GKE_METADATA_SERVER, and \"GCE_METADATA\" for EXPOSE. SECURE has no successor: use Workload Identity."
  source  = "Version 4 upgrade guide: google_container_cluster"
}

rename "google_container_node_pool" {
  id      = "container-node-pool-node-metadata"
  in      = "node_config.workload_metadata_config"
  when    = old.node_metadata != "SECURE"
  names   = { node_metadata = "mode" }
  value   = it == "GKE_METADATA_SERVER" ? "GKE_METADATA" : it == "EXPOSE" ? "GCE_METADATA" : "MODE_UNSPECIFIED"
  message = "Write mode = \"GKE_METADATA\" for GKE_METADATA_SERVER, and \"GCE_METADATA\" for EXPOSE. SECURE has no successor: use Workload Identity."
  source  = "Version 4 upgrade guide: google_container_cluster"
}

# Renamed or removed
rename "google_storage_bucket" {
  id     = "storage-bucket-bucket-policy-only"
  names  = { bucket_policy_only = "uniform_bucket_level_access" }
  source = "Version 4 upgrade guide: google_storage_bucket"
}

reference "google_kms_crypto_key" "google_kms_key_ring" "data.google_kms_crypto_key" "data.google_kms_key_ring" {
  id        = "kms-crypto-key-self-link"
  attribute = "self_link"
  read      = new.id
  source    = "Version 4 upgrade guide: google_kms_crypto_key"
}

reference "data.google_kms_key_ring" {
  id        = "data-kms-key-ring-id"
  attribute = "id"
  read      = "${new.project}/${new.location}/${new.name}"
  same_in = [
    "google_kms_crypto_key.key_ring", "google_kms_key_ring_iam_member.key_ring_id",
    "google_kms_key_ring_iam_binding.key_ring_id", "google_kms_key_ring_iam_policy.key_ring_id",
    "data.google_kms_crypto_key.key_ring",
  ]
  source = "Version 4 upgrade guide: data source google_kms_key_ring"
}

reference "google_pubsub_subscription" {
  id        = "pubsub-subscription-path"
  attribute = "path"
  read      = new.id
  source    = "Version 4 upgrade guide: google_pubsub_subscription"
}

reference "google_compute_snapshot" {
  id        = "compute-snapshot-source-disk-link"
  attribute = "source_disk_link"
  read      = "projects/${new.project}/zones/${new.zone}/disks/${new.source_disk}"
  source    = "Version 4 upgrade guide: google_compute_snapshot"
}

drop "google_sql_database_instance" {
  id        = "sql-database-instance-authorized-gae-applications"
  in        = "settings"
  arguments = ["authorized_gae_applications", "crash_safe_replication", "replication_type"]
  source    = "Version 4 upgrade guide: google_sql_database_instance"
}

# What is not written was left as it was. The new defaults would end failover, and start a stopped instance.
ignore "google_sql_database_instance" {
  id       = "sql-database-instance-availability-type"
  in       = "settings"
  when     = old.availability_type == null
  argument = "availability_type"
  source   = "Version 4 upgrade guide: google_sql_database_instance"
}

ignore "google_sql_database_instance" {
  id       = "sql-database-instance-activation-policy"
  in       = "settings"
  when     = old.activation_policy == null
  argument = "activation_policy"
  source   = "Version 4 upgrade guide: google_sql_database_instance"
}

respell "google_project_service" {
  id        = "project-service-service-respell"
  arguments = ["service"]
  map = {
    "bigquery-json.googleapis.com" = "bigquery.googleapis.com"
  }
  source = "Version 4 upgrade guide: google_project_service"
}

respell "google_compute_instance" "google_compute_instance_template" {
  id        = "compute-instance-scopes"
  in        = "service_account"
  arguments = ["scopes"]
  map = {
    "trace-append" = "trace"
    "trace-ro"     = "https://www.googleapis.com/auth/trace.readonly"
  }
  source = "Version 4 upgrade guide: Service account scopes"
}

# Only google-beta still has these.
report "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
  id       = "compute-instance-group-manager-min-ready-sec"
  in       = "update_policy"
  when     = !beta
  argument = "min_ready_sec"
  message  = "Only google-beta still has this. Add provider = google-beta to the resource, or remove it."
  source   = "Version 4 upgrade guide: google_compute_instance_group_manager"
}

report "google_compute_instance_template" {
  id       = "compute-instance-template-enable-display"
  when     = !beta
  argument = "enable_display"
  message  = "Only google-beta still has this. Add provider = google-beta to the resource, or remove it."
  source   = "Version 4 upgrade guide: google_compute_instance_template"
}

report "google_container_cluster" {
  id       = "container-cluster-pod-security-policy-config"
  when     = !beta
  argument = "pod_security_policy_config"
  message  = "Only google-beta still has this. Add provider = google-beta to the resource, or remove it."
  source   = "Version 4 upgrade guide: google_container_cluster"
}

report "google_runtimeconfig_config" "google_runtimeconfig_variable" "google_runtimeconfig_config_iam_binding" "google_runtimeconfig_config_iam_member" "google_runtimeconfig_config_iam_policy" {
  id      = "runtimeconfig-config"
  when    = !beta
  message = "Only google-beta still has this type. Add provider = google-beta."
  source  = "Version 4 upgrade guide: Runtime Configurator"
}

# It was left to Google, and another type than the new default would be changed.
ignore "google_vpc_access_connector" {
  id       = "connector-machine-type"
  when     = old.machine_type == null
  argument = "machine_type"
  source   = "The sweep"
}

respell "google_compute_forwarding_rule" "google_compute_global_forwarding_rule" {
  id        = "forwarding-rule-protocol"
  argument  = "ip_protocol"
  spellings = ["AH", "ESP", "ICMP", "SCTP", "TCP", "UDP"]
  source    = "The sweep"
}

report "google_compute_autoscaler" {
  id       = "empty-compute-autoscaler-scale-in-control"
  in       = "autoscaling_policy"
  argument = "scale_in_control"
  when     = is_empty(old.scale_in_control)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_compute_autoscaler" {
  id       = "empty-compute-autoscaler-max-scaled-in-replicas"
  in       = "autoscaling_policy.scale_in_control"
  argument = "max_scaled_in_replicas"
  when     = is_empty(old.max_scaled_in_replicas)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_compute_region_autoscaler" {
  id       = "empty-compute-region-autoscaler-scale-in-control"
  in       = "autoscaling_policy"
  argument = "scale_in_control"
  when     = is_empty(old.scale_in_control)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_compute_region_autoscaler" {
  id       = "empty-compute-region-autoscaler-max-scaled-in-replicas"
  in       = "autoscaling_policy.scale_in_control"
  argument = "max_scaled_in_replicas"
  when     = is_empty(old.max_scaled_in_replicas)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_container_cluster" {
  id       = "empty-container-cluster-private-cluster-config"
  argument = "private_cluster_config"
  when     = is_empty(old.private_cluster_config)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

# This is the block that was written for enable_flow_logs. What Google chose for metadata depends on when logs began.
ignore "google_compute_subnetwork" {
  id       = "flow-log-metadata"
  in       = "log_config"
  when     = !beta && old.filter_expr == null && old_major == 2
  argument = "metadata"
  source   = "Compute Engine API: SubnetworkLogConfig"
}
