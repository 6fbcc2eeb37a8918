# kubernetes 3 deprecates the types without a version. It cannot move a resource to another type, so each is imported.

replace_type "kubernetes_api_service" {
  id       = "api-service-v1"
  new_type = "kubernetes_api_service_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_cluster_role" {
  id       = "cluster-role-v1"
  new_type = "kubernetes_cluster_role_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_cluster_role_binding" {
  id       = "cluster-role-binding-v1"
  new_type = "kubernetes_cluster_role_binding_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_config_map" {
  id       = "config-map-v1"
  new_type = "kubernetes_config_map_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_daemonset" {
  id       = "daemonset-v1"
  new_type = "kubernetes_daemon_set_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_default_service_account" {
  id       = "default-service-account-v1"
  new_type = "kubernetes_default_service_account_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_deployment" {
  id       = "deployment-v1"
  new_type = "kubernetes_deployment_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_endpoints" {
  id       = "endpoints-v1"
  new_type = "kubernetes_endpoints_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_ingress_class" {
  id       = "ingress-class-v1"
  new_type = "kubernetes_ingress_class_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_job" {
  id       = "job-v1"
  new_type = "kubernetes_job_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_limit_range" {
  id       = "limit-range-v1"
  new_type = "kubernetes_limit_range_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_namespace" {
  id       = "namespace-v1"
  new_type = "kubernetes_namespace_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_network_policy" {
  id       = "network-policy-v1"
  new_type = "kubernetes_network_policy_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_persistent_volume" {
  id       = "persistent-volume-v1"
  new_type = "kubernetes_persistent_volume_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_persistent_volume_claim" {
  id       = "persistent-volume-claim-v1"
  new_type = "kubernetes_persistent_volume_claim_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_pod" {
  id       = "pod-v1"
  new_type = "kubernetes_pod_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_priority_class" {
  id       = "priority-class-v1"
  new_type = "kubernetes_priority_class_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_replication_controller" {
  id       = "replication-controller-v1"
  new_type = "kubernetes_replication_controller_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_resource_quota" {
  id       = "resource-quota-v1"
  new_type = "kubernetes_resource_quota_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_role" {
  id       = "role-v1"
  new_type = "kubernetes_role_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_role_binding" {
  id       = "role-binding-v1"
  new_type = "kubernetes_role_binding_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_secret" {
  id       = "secret-v1"
  new_type = "kubernetes_secret_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_service" {
  id       = "service-v1"
  new_type = "kubernetes_service_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_service_account" {
  id       = "service-account-v1"
  new_type = "kubernetes_service_account_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_stateful_set" {
  id       = "stateful-set-v1"
  new_type = "kubernetes_stateful_set_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "kubernetes_storage_class" {
  id       = "storage-class-v1"
  new_type = "kubernetes_storage_class_v1"
  state    = "import"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_config_map" {
  id       = "data-config-map-v1"
  new_type = "data.kubernetes_config_map_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_namespace" {
  id       = "data-namespace-v1"
  new_type = "data.kubernetes_namespace_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_persistent_volume_claim" {
  id       = "data-persistent-volume-claim-v1"
  new_type = "data.kubernetes_persistent_volume_claim_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_pod" {
  id       = "data-pod-v1"
  new_type = "data.kubernetes_pod_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_secret" {
  id       = "data-secret-v1"
  new_type = "data.kubernetes_secret_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_service" {
  id       = "data-service-v1"
  new_type = "data.kubernetes_service_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_service_account" {
  id       = "data-service-account-v1"
  new_type = "data.kubernetes_service_account_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

replace_type "data.kubernetes_storage_class" {
  id       = "data-storage-class-v1"
  new_type = "data.kubernetes_storage_class_v1"
  source   = "Version 3 upgrade guide: deprecated resources"
}

advice "kubernetes_certificate_signing_request" "kubernetes_cron_job" "kubernetes_csi_driver" "kubernetes_horizontal_pod_autoscaler" "kubernetes_ingress" "kubernetes_mutating_webhook_configuration" "kubernetes_pod_disruption_budget" "kubernetes_validating_webhook_configuration" "data.kubernetes_ingress" {
  id      = "other-api-version"
  message = "The type with a version, such as _v1, speaks another version of the API, and may have other arguments. Write that one. For a resource, then run `terraform state rm` on this one, and import the new one by the same id."
  source  = "Version 3 upgrade guide: deprecated resources"
}
