# kubernetes, from 1 to 2.

drop "provider" {
  id        = "provider-config-path"
  when      = old.load_config_file == false
  arguments = ["config_path"]
  source    = "Version 2 upgrade guide: credentials in the provider block"
}

drop "provider" {
  id        = "provider-load-config-file"
  arguments = ["load_config_file"]
  source    = "Version 2 upgrade guide: credentials in the provider block"
}

default "provider" {
  id       = "provider-config-path-default"
  when     = old.host == null && old.load_config_file != false
  argument = "config_path"
  value    = "~/.kube/config"
  message  = "The provider no longer reads ~/.kube/config unasked. Write config_path where load_config_file was true."
  source   = "Version 2 upgrade guide: credentials in the provider block"
}

report "provider" {
  id      = "provider-host"
  when    = old.host == null && old.config_path == null && old.load_config_file != false
  message = "KUBECONFIG is no longer read. If you chose the cluster with it, set KUBE_CONFIG_PATH and have no config_path in the provider block, or the plan is made against that file's cluster. Otherwise the block needs config_path = \"~/.kube/config\"."
  source  = "Version 2 upgrade guide: credentials in the provider block"
}

report "provider" {
  id       = "provider-host-changes"
  when     = old.config_path == null && old.load_config_file != false
  argument = "host"
  unless   = old.token != null || old.client_key != null || old.exec != null || old.password != null
  message  = "The kubeconfig file no longer fills in what this block leaves out. Give the credentials here, or write config_path."
  source   = "Version 2 upgrade guide: credentials in the provider block"
}

reference "kubernetes_service" "kubernetes_ingress" "data.kubernetes_service" "data.kubernetes_ingress" {
  id        = "service-load-balancer-ingress"
  attribute = "load_balancer_ingress"
  read      = new.status[0].load_balancer[0].ingress
  source    = "Version 2 upgrade guide: load_balancer_ingress"
}

# Defaults that flipped
default "kubernetes_service_account" {
  id       = "service-account-automount-service-account-token"
  argument = "automount_service_account_token"
  value    = false
  source   = "Version 2 upgrade guide: automount_service_account_token"
}

default "kubernetes_pod" {
  id       = "pod-automount-service-account-token"
  in       = "spec"
  argument = "automount_service_account_token"
  value    = false
  source   = "Version 2 upgrade guide: automount_service_account_token"
}

default "kubernetes_deployment" "kubernetes_daemonset" "kubernetes_stateful_set" "kubernetes_job" "kubernetes_replication_controller" {
  id       = "deployment-automount-service-account-token"
  in       = "spec.template.spec"
  argument = "automount_service_account_token"
  value    = false
  source   = "Version 2 upgrade guide: automount_service_account_token"
}

default "kubernetes_cron_job" {
  id       = "cron-job-automount-service-account-token"
  in       = "spec.job_template.spec.template.spec"
  argument = "automount_service_account_token"
  value    = false
  source   = "Version 2 upgrade guide: automount_service_account_token"
}

# Left out, it was sent as 0, so a failed job was not tried again. It now defaults to 6.
default "kubernetes_job" {
  id       = "job-backoff-limit"
  in       = "spec"
  argument = "backoff_limit"
  value    = 0
  source   = "Source of 1.11.4 and 2.0.0: the schema of a job's spec"
}

default "kubernetes_cron_job" {
  id       = "cron-job-backoff-limit"
  in       = "spec.job_template.spec"
  argument = "backoff_limit"
  value    = 0
  source   = "Source of 1.11.4 and 2.0.0: the schema of a job's spec"
}

default "kubernetes_daemonset" "kubernetes_stateful_set" {
  id       = "daemonset-wait-for-rollout"
  argument = "wait_for_rollout"
  value    = false
  source   = "Version 2 upgrade guide: wait defaults"
}

default "kubernetes_job" {
  id       = "job-wait-for-completion"
  argument = "wait_for_completion"
  value    = false
  source   = "Version 2 upgrade guide: wait defaults"
}

report "kubernetes_deployment" "kubernetes_daemonset" "kubernetes_stateful_set" {
  id      = "deployment-enable-service-links"
  when    = old.spec.template.spec.enable_service_links == null
  message = "If this was made before kubernetes 1.13.3, the plan turns enable_service_links on and restarts the pods. Write enable_service_links = false in the pod's spec to keep it as it is."
  source  = "Changelog 2.0.0: enable_service_links"
}

report "kubernetes_job" {
  id      = "job-enable-service-links"
  when    = old.spec.template.spec.enable_service_links == null
  message = "If this was made before kubernetes 1.13.3, the plan turns enable_service_links on and runs the job again. Write enable_service_links = false in the pod's spec to keep it as it is."
  source  = "Changelog 2.0.0: enable_service_links"
}

report "kubernetes_cron_job" {
  id      = "cron-job-enable-service-links"
  when    = old.spec.job_template.spec.template.spec.enable_service_links == null
  message = "If this was made before kubernetes 1.13.3, the plan turns enable_service_links on and replaces it. Write enable_service_links = false in the pod's spec to keep it as it is."
  source  = "Changelog 2.0.0: enable_service_links"
}

# The pod's settings stood directly in `template`, and its labels were the selector.
reshape "kubernetes_replication_controller" {
  id = "replication-controller-active-deadline-seconds"
  in = "spec.template"
  take = [
    "active_deadline_seconds", "affinity", "container", "dns_config", "dns_policy", "host_aliases",
    "host_ipc", "host_network", "host_pid", "hostname", "image_pull_secrets", "init_container",
    "node_name", "node_selector", "priority_class_name", "restart_policy", "security_context",
    "service_account_name", "share_process_namespace", "subdomain",
    "termination_grace_period_seconds", "toleration", "volume", "automount_service_account_token",
  ]
  write {
    metadata {
      labels = top.spec.selector
    }
    spec {
      automount_service_account_token  = coalesce(old.automount_service_account_token, false)
      active_deadline_seconds          = old.active_deadline_seconds
      affinity                         = old.affinity
      container                        = old.container
      dns_config                       = old.dns_config
      dns_policy                       = old.dns_policy
      host_aliases                     = old.host_aliases
      host_ipc                         = old.host_ipc
      host_network                     = old.host_network
      host_pid                         = old.host_pid
      hostname                         = old.hostname
      image_pull_secrets               = old.image_pull_secrets
      init_container                   = old.init_container
      node_name                        = old.node_name
      node_selector                    = old.node_selector
      priority_class_name              = old.priority_class_name
      restart_policy                   = old.restart_policy
      security_context                 = old.security_context
      service_account_name             = old.service_account_name
      share_process_namespace          = old.share_process_namespace
      subdomain                        = old.subdomain
      termination_grace_period_seconds = old.termination_grace_period_seconds
      toleration                       = old.toleration
      volume                           = old.volume
    }
  }
  source = "schema"
}

# Kubernetes 1.24 removed v1alpha1, and the provider refuses it as it connects.
respell "provider" {
  id       = "exec-api-version"
  in       = "exec"
  argument = "api_version"
  map      = { "client.authentication.k8s.io/v1alpha1" = "client.authentication.k8s.io/v1beta1" }
  source   = "Kubernetes 1.24 changelog: client-go credential plugins"
}
