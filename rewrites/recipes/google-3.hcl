# google and google-beta, from 2 to 3. The ids that changed are in google-3-ids.hcl.

# Instance groups
reshape "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
  id   = "compute-instance-group-manager-instance-template"
  take = ["instance_template"]
  write {
    version {
      instance_template = old.instance_template
    }
  }
  source = "Version 3 upgrade guide: google_compute_instance_group_manager"
}

rename "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
  id     = "compute-instance-group-manager-rolling-update-policy"
  names  = { rolling_update_policy = "update_policy" }
  source = "Version 2 upgrade guide: google_compute_instance_group_manager"
}

drop "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
  id        = "compute-instance-group-manager-update-strategy"
  arguments = ["update_strategy"]
  source    = "Version 3 upgrade guide: google_compute_instance_group_manager"
}

report "google_compute_instance_group_manager" {
  id      = "compute-instance-group-manager-instance-template-changes"
  when    = old.instance_template != null && old.update_strategy != "NONE" && old.rolling_update_policy == null
  message = "Unless update_strategy was \"NONE\", a new template used to replace the running instances; now it reaches only new ones. To keep that, write update_policy { type = \"PROACTIVE\", minimal_action = \"REPLACE\", max_unavailable_fixed = 1 }."
  source  = "Version 3 upgrade guide: google_compute_instance_group_manager"
}

# Compute
default "google_compute_instance" {
  id       = "compute-instance-interface"
  in       = "scratch_disk"
  argument = "interface"
  value    = "SCSI"
  source   = "Version 3 upgrade guide: google_compute_instance"
}

report "google_compute_instance_template" {
  id       = "compute-instance-template-type"
  in       = "disk"
  when     = old.type == "SCRATCH" && old.disk_size_gb != 375
  argument = "type"
  message  = "A disk of type \"SCRATCH\" now needs disk_type = \"local-ssd\" and disk_size_gb = 375."
  source   = "Version 3 upgrade guide: google_compute_instance_template"
}

# An empty block is now refused, so one default is written out.
default "google_compute_health_check" {
  id       = "compute-health-check-port"
  in       = "http_health_check"
  when     = old.port_name == null && old.port_specification == null && old.request_path == null && old.host == null
  argument = "port"
  value    = 80
  source   = "Version 3 upgrade guide: google_compute_health_check"
}

default "google_compute_health_check" {
  id       = "compute-health-check-tcp-health-check-port"
  in       = "tcp_health_check"
  when     = old.port_name == null && old.port_specification == null && old.request == null
  argument = "port"
  value    = 80
  source   = "Version 3 upgrade guide: google_compute_health_check"
}

default "google_compute_health_check" {
  id       = "compute-health-check-https-health-check-port"
  in       = "https_health_check"
  when     = old.port_name == null && old.port_specification == null && old.request_path == null && old.host == null
  argument = "port"
  value    = 443
  source   = "Version 3 upgrade guide: google_compute_health_check"
}

default "google_compute_health_check" {
  id       = "compute-health-check-ssl-health-check-port"
  in       = "ssl_health_check"
  when     = old.port_name == null && old.port_specification == null && old.request == null
  argument = "port"
  value    = 443
  source   = "Version 3 upgrade guide: google_compute_health_check"
}

default "google_compute_backend_bucket" {
  id       = "compute-backend-bucket-signed-url-cache-max-age-sec"
  in       = "cdn_policy"
  argument = "signed_url_cache_max_age_sec"
  value    = 3600
  source   = "Version 3 upgrade guide: google_compute_backend_bucket"
}

drop "google_compute_forwarding_rule" {
  id        = "compute-forwarding-rule-ip-version"
  arguments = ["ip_version"]
  source    = "Version 3 upgrade guide: google_compute_forwarding_rule"
}

drop "google_compute_network_peering" {
  id        = "compute-network-peering-auto-create-routes"
  arguments = ["auto_create_routes"]
  source    = "Version 3 upgrade guide: google_compute_network_peering"
}

report "google_compute_network" {
  id       = "compute-network-ipv4-range"
  argument = "ipv4_range"
  message  = "Legacy networks can no longer be described. Remove ipv4_range and set auto_create_subnetworks = false; a network that is made again needs a google_compute_subnetwork."
  source   = "Version 3 upgrade guide: google_compute_network"
}

# These are the settings that the API chose for enable_flow_logs.
reshape "google_compute_subnetwork" {
  id   = "compute-subnetwork-enable-flow-logs"
  take = ["enable_flow_logs"]
  write {
    dynamic "log_config" {
      for_each = old.enable_flow_logs ? [1] : []
      content {
        aggregation_interval = "INTERVAL_5_SEC"
        flow_sampling        = 0.5
        metadata             = "INCLUDE_ALL_METADATA"
      }
    }
  }
  ignored_as = {
    enable_flow_logs = "log_config"
  }
  source = "Version 3 upgrade guide: google_compute_subnetwork"
}

reference "google_compute_subnetwork" {
  id        = "compute-subnetwork-enable-flow-logs-read"
  attribute = "enable_flow_logs"
  read      = length(new.log_config) > 0
  source    = "Version 3 upgrade guide: google_compute_subnetwork"
}

# Kubernetes Engine
unset "google_container_cluster" "google_container_node_pool" "data.google_container_cluster" "data.google_container_engine_versions" {
  id        = "container-cluster-zone"
  arguments = ["zone", "region"]
  source    = "Version 3 upgrade guide: google_container_cluster"
}

rename "google_container_cluster" "google_container_node_pool" "data.google_container_cluster" "data.google_container_engine_versions" {
  id     = "container-cluster-zone-rename"
  names  = { zone = "location" }
  source = "Version 3 upgrade guide: google_container_cluster"
}

rename "google_container_cluster" "google_container_node_pool" "data.google_container_cluster" "data.google_container_engine_versions" {
  id     = "container-cluster-region"
  names  = { region = "location" }
  source = "Version 3 upgrade guide: google_container_cluster"
}

rename "google_container_cluster" "data.google_container_cluster" {
  id     = "container-cluster-additional-zones"
  names  = { additional_zones = "node_locations" }
  source = "Version 3 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-addons-config"
  when      = old.addons_config.kubernetes_dashboard != null && old.addons_config.http_load_balancing == null && old.addons_config.horizontal_pod_autoscaling == null && old.addons_config.network_policy_config == null
  arguments = ["addons_config"]
  source    = "Version 3 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-kubernetes-dashboard"
  in        = "addons_config"
  arguments = ["kubernetes_dashboard"]
  source    = "Version 3 upgrade guide: google_container_cluster"
}

default "google_container_cluster" {
  id = "container-cluster-disabled"
  in = [
    "addons_config.http_load_balancing", "addons_config.horizontal_pod_autoscaling",
    "addons_config.network_policy_config",
  ]
  argument = "disabled"
  value    = false
  source   = "Version 3 upgrade guide: google_container_cluster"
}

default "google_container_cluster" {
  id       = "container-cluster-enabled"
  in       = "network_policy"
  argument = "enabled"
  value    = false
  source   = "Version 3 upgrade guide: google_container_cluster"
}

default "google_container_cluster" {
  id       = "container-cluster-enable-private-endpoint"
  in       = "private_cluster_config"
  argument = "enable_private_endpoint"
  value    = false
  source   = "Version 3 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-ip-allocation-policy"
  when      = old.ip_allocation_policy.use_ip_aliases == false
  arguments = ["ip_allocation_policy"]
  source    = "Version 3 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-use-ip-aliases"
  in        = "ip_allocation_policy"
  when      = old.use_ip_aliases == true
  arguments = ["use_ip_aliases"]
  message   = "use_ip_aliases is gone: the block itself now turns IP aliases on. Remove the argument where it is true, and the whole ip_allocation_policy block where it is false."
  source    = "Version 3 upgrade guide: google_container_cluster"
}

drop "google_container_cluster" {
  id        = "container-cluster-create-subnetwork"
  in        = "ip_allocation_policy"
  when      = old.create_subnetwork == false
  arguments = ["create_subnetwork"]
  source    = "Version 3 upgrade guide: google_container_cluster"
}

report "google_container_cluster" {
  id        = "container-cluster-ip-allocation-policy-create-subnetwork"
  in        = "ip_allocation_policy"
  when      = old.create_subnetwork != false
  arguments = ["create_subnetwork", "subnetwork_name", "node_ipv4_cidr_block"]
  message   = "A cluster no longer makes its own subnetwork. Import that subnetwork as a google_compute_subnetwork, name it in subnetwork, and remove this argument."
  source    = "Version 3 upgrade guide: google_container_cluster"
}

# Storage and databases
rename "google_storage_bucket" {
  id     = "storage-bucket-is-live"
  in     = "lifecycle_rule.condition"
  names  = { is_live = "with_state" }
  value  = it ? "LIVE" : "ARCHIVED"
  read   = it == "LIVE"
  source = "Version 3 upgrade guide: google_storage_bucket"
}

default "google_storage_bucket" {
  id       = "storage-bucket-enabled"
  in       = "versioning"
  argument = "enabled"
  value    = false
  source   = "Version 3 upgrade guide: google_storage_bucket"
}

report "google_sql_database_instance" {
  id       = "sql-database-instance-private-network"
  in       = "settings.ip_configuration"
  when     = old.ipv4_enabled == null
  argument = "private_network"
  message  = "ipv4_enabled now defaults to true, which gives an instance on a private network a public address. Write ipv4_enabled = false if it has none."
  source   = "Source of 3.90.0: google_sql_database_instance"
}

report "google_sql_database_instance" "google_bigquery_table" "google_bigtable_instance" "google_spanner_database" {
  id      = "sql-database-instance"
  when    = old.deletion_protection == null
  message = "deletion_protection is new and defaults to true, so Terraform now refuses to destroy or replace this. Write true to accept that, or false to go on as before."
  source  = "Source of 3.90.0: deletion_protection"
}

respell "google_storage_object_acl" {
  id        = "storage-object-acl-predefined-acl"
  arguments = ["predefined_acl"]
  spellings = [
    "private", "publicRead", "authenticatedRead", "projectPrivate", "bucketOwnerRead",
    "bucketOwnerFullControl",
  ]
  source = "terraform validate with google 3"
}

# Other services
default "google_cloudfunctions_function" {
  id       = "cloudfunctions-function-runtime"
  argument = "runtime"
  value    = "nodejs6"
  source   = "Version 3 upgrade guide: google_cloudfunctions_function"
}

default "google_composer_environment" {
  id       = "composer-environment-use-ip-aliases"
  in       = "config.node_config.ip_allocation_policy"
  argument = "use_ip_aliases"
  value    = true
  source   = "Version 3 upgrade guide: google_composer_environment"
}

# A name that is a path gave the project too.
reshape "google_pubsub_subscription" {
  id   = "pubsub-subscription-name"
  when = startswith(old.name, "projects/")
  take = ["name", "project"]
  write {
    name    = element(split("/", old.name), 3)
    project = element(split("/", old.name), 1)
  }
  source = "Version 3 upgrade guide: google_pubsub_subscription"
}

default "google_pubsub_subscription" {
  id       = "pubsub-subscription-ttl"
  in       = "expiration_policy"
  argument = "ttl"
  value    = ""
  source   = "Version 3 upgrade guide: google_pubsub_subscription"
}

default "google_app_engine_application" {
  id       = "app-engine-application-split-health-checks"
  in       = "feature_settings"
  argument = "split_health_checks"
  value    = false
  source   = "Version 3 upgrade guide: google_app_engine_application"
}

default "google_tpu_node" {
  id       = "tpu-node-preemptible"
  in       = "scheduling_config"
  argument = "preemptible"
  value    = false
  source   = "Version 3 upgrade guide: google_tpu_node"
}

respell "google_project_service" {
  id        = "project-service-service"
  arguments = ["service"]
  map = {
    "bigquery-json.googleapis.com" = "bigquery.googleapis.com"
  }
  source = "Version 3 upgrade guide: google_project_service"
}

drop "google_monitoring_alert_policy" {
  id        = "monitoring-alert-policy-labels"
  arguments = ["labels"]
  source    = "Version 3 upgrade guide: google_monitoring_alert_policy"
}

drop "google_monitoring_uptime_check_config" {
  id        = "monitoring-uptime-check-config-is-internal"
  arguments = ["is_internal", "internal_checkers"]
  source    = "Version 3 upgrade guide: google_monitoring_uptime_check_config"
}

report "google_cloudiot_registry" {
  id       = "cloudiot-registry-event-notification-config"
  argument = "event_notification_config"
  message  = "Write an event_notification_configs block with the same pubsub_topic_name."
  source   = "Version 3 upgrade guide: google_cloudiot_registry"
}

report "google_service_account_key" {
  id       = "service-account-key-pgp-key"
  argument = "pgp_key"
  message  = "The key can no longer be encrypted for you, and a key made with pgp_key must be made again. Remove pgp_key, read private_key, and keep the state secret."
  source   = "Version 3 upgrade guide: google_service_account_key"
}

report "google_service_account_key" {
  id         = "service-account-key-private-key-encrypted"
  attributes = ["private_key_encrypted", "private_key_fingerprint"]
  message    = "The key can no longer be encrypted for you. Read private_key, and keep the state secret."
  source     = "Version 3 upgrade guide: google_service_account_key"
}

report "data.google_project_services" {
  id      = "data-project-services"
  message = "This data source is gone. Read each service with a google_project_service data source."
  source  = "Version 3 upgrade guide: google_project_services"
}

# google 2 sent isLive = false for a rule that named no state, so the rule met only archived objects.
default "google_storage_bucket" {
  id       = "lifecycle-rule-with-state"
  in       = "lifecycle_rule.condition"
  when     = old.is_live == null
  argument = "with_state"
  value    = "ARCHIVED"
  message  = "Where is_live is not set, the rule met only archived objects and now meets live ones too. Write with_state = \"ARCHIVED\" there."
  source   = "Source of 2.20.3: expandStorageBucketLifecycleRuleCondition"
}

# These blocks are refused when they are empty, and said nothing then.
drop "google_sql_database_instance" {
  id       = "empty-backup-configuration"
  in       = "settings"
  when     = is_empty(old.backup_configuration)
  argument = "backup_configuration"
  source   = "The sweep"
}

drop "google_sql_database_instance" {
  id       = "empty-ip-configuration"
  in       = "settings"
  when     = is_empty(old.ip_configuration)
  argument = "ip_configuration"
  source   = "The sweep"
}

drop "google_sql_database_instance" {
  id       = "empty-location-preference"
  in       = "settings"
  when     = is_empty(old.location_preference)
  argument = "location_preference"
  source   = "The sweep"
}

drop "google_sql_database_instance" {
  id       = "empty-maintenance-window"
  in       = "settings"
  when     = is_empty(old.maintenance_window)
  argument = "maintenance_window"
  source   = "The sweep"
}

drop "google_sql_database_instance" {
  id       = "empty-replica-configuration"
  when     = is_empty(old.replica_configuration)
  argument = "replica_configuration"
  source   = "The sweep"
}

drop "google_storage_bucket" {
  id       = "empty-website"
  when     = is_empty(old.website)
  argument = "website"
  source   = "The sweep"
}

drop "google_compute_backend_service" {
  id       = "empty-cache-key-policy"
  in       = "cdn_policy"
  when     = is_empty(old.cache_key_policy)
  argument = "cache_key_policy"
  source   = "The sweep"
}

drop "google_compute_backend_service" {
  id       = "empty-cdn-policy"
  when     = is_empty(old.cdn_policy)
  argument = "cdn_policy"
  source   = "The sweep"
}

drop "google_compute_instance" "google_compute_instance_template" {
  id       = "empty-scheduling"
  when     = is_empty(old.scheduling)
  argument = "scheduling"
  source   = "The sweep"
}

drop "google_compute_instance" {
  id       = "empty-initialize-params"
  in       = "boot_disk"
  when     = is_empty(old.initialize_params)
  argument = "initialize_params"
  source   = "The sweep"
}

drop "google_cloud_scheduler_job" {
  id       = "empty-retry-config"
  when     = is_empty(old.retry_config)
  argument = "retry_config"
  source   = "The sweep"
}

drop "google_container_cluster" {
  id       = "empty-addons-config"
  when     = is_empty(old.addons_config)
  argument = "addons_config"
  source   = "The sweep"
}

drop "google_container_cluster" {
  id       = "empty-maintenance-policy"
  when     = is_empty(old.maintenance_policy)
  argument = "maintenance_policy"
  source   = "The sweep"
}

drop "google_container_cluster" {
  id       = "empty-master-auth"
  when     = is_empty(old.master_auth)
  argument = "master_auth"
  source   = "The sweep"
}

drop "google_dns_managed_zone" {
  id       = "empty-dnssec-config"
  when     = is_empty(old.dnssec_config)
  argument = "dnssec_config"
  source   = "The sweep"
}

drop "google_monitoring_alert_policy" {
  id       = "empty-documentation"
  when     = is_empty(old.documentation)
  argument = "documentation"
  source   = "The sweep"
}

default "google_compute_health_check" {
  id       = "health-check-http2-port"
  in       = "http2_health_check"
  when     = old.port_name == null && old.port_specification == null && old.request_path == null && old.host == null
  argument = "port"
  value    = 443
  source   = "The sweep"
}

# It was left as it was, and the new default gives the instance a public address.
ignore "google_sql_database_instance" {
  id       = "sql-public-address"
  in       = "settings.ip_configuration"
  when     = old.ipv4_enabled == null && old.private_network == null
  argument = "ipv4_enabled"
  source   = "The sweep"
}

respell "google_bigquery_table" {
  id       = "table-datastore-backup"
  argument = "external_data_configuration.source_format"
  map      = { DATSTORE_BACKUP = "DATASTORE_BACKUP" }
  source   = "The sweep"
}

respell "google_compute_instance" "google_compute_instance_template" {
  id       = "node-affinity-not-in"
  argument = "scheduling.node_affinities.operator"
  map      = { NOT = "NOT_IN" }
  source   = "The sweep"
}

report "google_container_cluster" {
  id       = "cluster-two-pod-ranges"
  argument = "cluster_ipv4_cidr"
  when     = old.ip_allocation_policy != null
  message  = "This may no longer stand beside ip_allocation_policy. Write it there, as cluster_ipv4_cidr_block."
  source   = "The sweep"
}

report "google_compute_instance" "google_compute_instance_template" {
  id       = "empty-shielded-instance-config"
  argument = "shielded_instance_config"
  when     = is_empty(old.shielded_instance_config)
  message  = "This block may no longer be empty. Write enable_vtpm = true, which was its default."
  source   = "The sweep"
}

report "google_bigquery_table" {
  id       = "empty-bigquery-table-google-sheets-options"
  in       = "external_data_configuration"
  argument = "google_sheets_options"
  when     = is_empty(old.google_sheets_options)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_cloud_scheduler_job" {
  id       = "empty-cloud-scheduler-job-app-engine-routing"
  in       = "app_engine_http_target"
  argument = "app_engine_routing"
  when     = is_empty(old.app_engine_routing)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_compute_instance" {
  id       = "empty-compute-instance-boot-disk"
  argument = "boot_disk"
  when     = is_empty(old.boot_disk)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_logging_metric" {
  id       = "empty-logging-metric-bucket-options"
  argument = "bucket_options"
  when     = is_empty(old.bucket_options)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_logging_metric" {
  id       = "empty-logging-metric-exponential-buckets"
  in       = "bucket_options"
  argument = "exponential_buckets"
  when     = is_empty(old.exponential_buckets)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

report "google_logging_metric" {
  id       = "empty-logging-metric-linear-buckets"
  in       = "bucket_options"
  argument = "linear_buckets"
  when     = is_empty(old.linear_buckets)
  message  = "This block may no longer be empty. Remove it, or write one of its settings."
  source   = "The sweep"
}

# Without the old default, the plan takes each backend for another one.
default "google_compute_backend_service" {
  id       = "backend-max-utilization"
  in       = "backend"
  argument = "max_utilization"
  value    = 0.8
  source   = "Observed with 2.18, 3.90 and 7.33"
}
