# google 3 made the id of most types a path, "projects/p/global/networks/main", where it had been
# "main". An argument that takes a name or a link needs no help; any other use keeps the old text.

reference "google_project" "data.google_project" {
  attribute = "id"
  read      = new.project_id
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_network" "data.google_compute_network" {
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
  attribute = "id"
  read      = "${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

# A trigger that reads the id must still fire when the machine is replaced under the same name.
reference "google_compute_instance" "google_compute_instance_from_template" "google_container_cluster" {
  attribute = "id"
  read      = basename(new.id)
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_backend_bucket" "google_compute_backend_service" "google_compute_region_backend_service" "google_compute_url_map" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_health_check" "google_compute_http_health_check" "google_compute_https_health_check" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_forwarding_rule" "google_compute_global_forwarding_rule" "google_compute_global_address" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_target_http_proxy" "google_compute_target_https_proxy" "google_compute_target_ssl_proxy" "google_compute_target_tcp_proxy" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_target_pool" "google_compute_target_instance" "google_compute_network_endpoint_group" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_ssl_certificate" "google_compute_ssl_policy" "google_compute_security_policy" "google_compute_firewall" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_disk" "google_compute_region_disk" "google_compute_image" "google_compute_snapshot" "google_compute_instance_template" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_route" "google_compute_vpn_gateway" "google_compute_vpn_tunnel" "google_compute_interconnect_attachment" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_node_group" "google_compute_node_template" "google_compute_reservation" "google_compute_resource_policy" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigtable_instance" "google_bigtable_table" "google_cloud_scheduler_job" "google_dataproc_cluster" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_dns_managed_zone" "google_ml_engine_model" "google_container_analysis_note" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_compute_backend_service" "data.google_compute_forwarding_rule" "data.google_compute_vpn_gateway" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_compute_ssl_certificate" "data.google_compute_ssl_policy" "data.google_container_cluster" "data.google_dns_managed_zone" {
  attribute = "id"
  read      = new.name
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_address" "google_compute_region_instance_group_manager" "google_cloudfunctions_function" "google_composer_environment" "google_redis_instance" {
  attribute = "id"
  read      = "${new.project}/${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_instance_group_manager" "google_filestore_instance" {
  attribute = "id"
  read      = "${new.project}/${new.zone}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_autoscaler" "google_compute_instance_group" {
  attribute = "id"
  read      = "${new.zone}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_compute_region_autoscaler" "google_compute_router" {
  attribute = "id"
  read      = "${new.region}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_container_node_pool" {
  attribute = "id"
  read      = "${new.location}/${new.cluster}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_dns_record_set" {
  attribute = "id"
  read      = "${new.managed_zone}/${new.name}/${new.type}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigquery_dataset" {
  attribute = "id"
  read      = "${new.project}:${new.dataset_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_bigquery_table" {
  attribute = "id"
  read      = "${new.project}:${new.dataset_id}.${new.table_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sql_database" {
  attribute = "id"
  read      = "${new.instance}:${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sql_ssl_cert" {
  attribute = "id"
  read      = "${new.instance}/${new.sha1_fingerprint}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_spanner_database" {
  attribute = "id"
  read      = "${new.project}/${new.instance}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_sourcerepo_repository" "google_binary_authorization_attestor" {
  attribute = "id"
  read      = "${new.project}/${new.name}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "google_cloudbuild_trigger" {
  attribute = "id"
  read      = "${new.project}/${new.trigger_id}"
  source    = "Version 3 upgrade guide: ID Format Changes"
}

reference "data.google_organization" {
  attribute = "id"
  read      = new.org_id
  source    = "Version 3 upgrade guide: ID Format Changes"
}

report "data.google_compute_address" "data.google_compute_global_address" "data.google_compute_image" "data.google_compute_instance" {
  attribute = "id"
  message   = "id is now a path that starts with \"projects/\", which is other text than before. Read name or self_link instead."
  source    = "Version 3 upgrade guide: ID Format Changes"
}

report "data.google_compute_instance_group" "data.google_compute_region_instance_group" "google_compute_attached_disk" "google_compute_router_peer" "google_dataproc_job" {
  attribute = "id"
  message   = "id is now a path that starts with \"projects/\", which is other text than before. Read name or self_link instead."
  source    = "Version 3 upgrade guide: ID Format Changes"
}
