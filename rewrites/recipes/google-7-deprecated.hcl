advice "google_bigquery_table" {
  id       = "partition-filter"
  argument = "time_partitioning.require_partition_filter"
  message  = "Move it out of the block, to the top of the resource. The plan updates the table in place."
  source   = "The warning of google 7.33"
}

advice "google_container_cluster" {
  id       = "binary-authorization"
  argument = "binary_authorization.enabled"
  message  = "For true, write evaluation_mode = \"PROJECT_SINGLETON_POLICY_ENFORCE\" in its place, and for false \"DISABLED\". The plan updates the cluster in place."
  source   = "The warning of google 7.33"
}

advice "google_container_registry" {
  id      = "container-registry"
  message = "Its successor is another service. Make a google_artifact_registry_repository, copy the images, move the clients, and only then remove this."
  source  = "The warning of google 7.33"
}
