# The arguments of kubernetes that a plan may fill in without changing the object, as it does after an import.

harmless "kubernetes_daemon_set_v1" "kubernetes_deployment_v1" "kubernetes_stateful_set_v1" {
  id          = "wait-for-rollout"
  argument    = "wait_for_rollout"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}

harmless "kubernetes_ingress_v1" "kubernetes_service_v1" {
  id          = "wait-for-load-balancer"
  argument    = "wait_for_load_balancer"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}

harmless "kubernetes_job_v1" {
  id          = "wait-for-completion"
  argument    = "wait_for_completion"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}

harmless "kubernetes_namespace_v1" {
  id          = "wait-for-default-account"
  argument    = "wait_for_default_service_account"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}

harmless "kubernetes_persistent_volume_claim_v1" {
  id          = "wait-for-binding"
  argument    = "wait_until_bound"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}

harmless "kubernetes_secret_v1" {
  id          = "wait-for-account-token"
  argument    = "wait_for_service_account_token"
  when_filled = "state-only"
  message     = "It only tells the provider how long to wait."
  source      = "Documentation of the arguments"
}
