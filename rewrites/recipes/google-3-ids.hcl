# google 3 made the id of most types a path, "projects/p/global/networks/main", where it had been
# "main". An argument that takes a name or a link needs no help; any other use keeps the old text.

reference "google_project" "data.google_project" {
  id        = "project-id"
  attribute = "id"
  read      = new.project_id
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_network" "data.google_compute_network" {
  id        = "compute-network-id"
  attribute = "id"
  read      = new.name
  same_in = [
    "google_compute_instance.network_interface.network",
    "google_compute_instance_template.network_interface.network",
    "google_compute_instance_from_template.network_interface.network",
    "google_compute_subnetwork.network", "google_compute_firewall.network",
    "google_compute_route.network", "google_compute_router.network",
    "google_compute_vpn_gateway.network",
  ]
  source = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_subnetwork" "data.google_compute_subnetwork" {
  id        = "compute-subnetwork-id"
  attribute = "id"
  read      = "${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

# A trigger that reads the id must still fire when the machine is replaced under the same name.
reference "google_compute_instance" "google_compute_instance_from_template" "google_container_cluster" {
  id        = "compute-instance-id"
  attribute = "id"
  read      = basename(new.id)
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_backend_bucket" "google_compute_backend_service" "google_compute_region_backend_service" "google_compute_url_map" {
  id        = "compute-backend-bucket-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_health_check" "google_compute_http_health_check" "google_compute_https_health_check" {
  id        = "compute-health-check-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_forwarding_rule" "google_compute_global_forwarding_rule" "google_compute_global_address" {
  id        = "compute-forwarding-rule-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_target_http_proxy" "google_compute_target_https_proxy" "google_compute_target_ssl_proxy" "google_compute_target_tcp_proxy" {
  id        = "compute-target-http-proxy-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_target_pool" "google_compute_target_instance" "google_compute_network_endpoint_group" {
  id        = "compute-target-pool-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_ssl_certificate" "google_compute_ssl_policy" "google_compute_security_policy" "google_compute_firewall" {
  id        = "compute-ssl-certificate-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_disk" "google_compute_region_disk" "google_compute_image" "google_compute_snapshot" "google_compute_instance_template" {
  id        = "compute-disk-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_route" "google_compute_vpn_gateway" "google_compute_vpn_tunnel" "google_compute_interconnect_attachment" {
  id        = "compute-route-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_node_group" "google_compute_node_template" "google_compute_reservation" "google_compute_resource_policy" {
  id        = "compute-node-group-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigtable_instance" "google_bigtable_table" "google_cloud_scheduler_job" "google_dataproc_cluster" {
  id        = "bigtable-instance-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_dns_managed_zone" "google_ml_engine_model" "google_container_analysis_note" {
  id        = "dns-managed-zone-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_compute_backend_service" "data.google_compute_forwarding_rule" "data.google_compute_vpn_gateway" {
  id        = "data-compute-backend-service-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_compute_ssl_certificate" "data.google_compute_ssl_policy" "data.google_container_cluster" "data.google_dns_managed_zone" {
  id        = "data-compute-ssl-certificate-id"
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_address" "google_compute_region_instance_group_manager" "google_cloudfunctions_function" "google_composer_environment" "google_redis_instance" {
  id        = "compute-address-id"
  attribute = "id"
  read      = "${new.project}/${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_instance_group_manager" "google_filestore_instance" {
  id        = "compute-instance-group-manager-id"
  attribute = "id"
  read      = "${new.project}/${new.zone}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_autoscaler" "google_compute_instance_group" {
  id        = "compute-autoscaler-id"
  attribute = "id"
  read      = "${new.zone}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_region_autoscaler" "google_compute_router" {
  id        = "compute-region-autoscaler-id"
  attribute = "id"
  read      = "${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_container_node_pool" {
  id        = "container-node-pool-id"
  attribute = "id"
  read      = "${new.location}/${new.cluster}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_dns_record_set" {
  id        = "dns-record-set-id"
  attribute = "id"
  read      = "${new.managed_zone}/${new.name}/${new.type}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigquery_dataset" {
  id        = "bigquery-dataset-id"
  attribute = "id"
  read      = "${new.project}:${new.dataset_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigquery_table" {
  id        = "bigquery-table-id"
  attribute = "id"
  read      = "${new.project}:${new.dataset_id}.${new.table_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sql_database" {
  id        = "sql-database-id"
  attribute = "id"
  read      = "${new.instance}:${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sql_ssl_cert" {
  id        = "sql-ssl-cert-id"
  attribute = "id"
  read      = "${new.instance}/${new.sha1_fingerprint}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_spanner_database" {
  id        = "spanner-database-id"
  attribute = "id"
  read      = "${new.project}/${new.instance}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sourcerepo_repository" "google_binary_authorization_attestor" {
  id        = "sourcerepo-repository-id"
  attribute = "id"
  read      = "${new.project}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_cloudbuild_trigger" {
  id        = "cloudbuild-trigger-id"
  attribute = "id"
  read      = "${new.project}/${new.trigger_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_organization" {
  id        = "data-organization-id"
  attribute = "id"
  read      = new.org_id
  source    = "Version 3 upgrade guide: ID Format Changes"
}

report "data.google_compute_address" "data.google_compute_global_address" "data.google_compute_image" "data.google_compute_instance" {
  id        = "data-compute-address-id"
  attribute = "id"
  message   = "id is now a path that starts with \"projects/\", which is other text than before. Read name or self_link instead."
  source    = "Version 3 upgrade guide: ID Format Changes"
}

report "data.google_compute_instance_group" "data.google_compute_region_instance_group" "google_compute_attached_disk" "google_compute_router_peer" "google_dataproc_job" {
  id        = "data-compute-instance-group-id"
  attribute = "id"
  message   = "id is now a path that starts with \"projects/\", which is other text than before. Read name or self_link instead."
  source    = "Version 3 upgrade guide: ID Format Changes"
}
