# helm, from 1 to 2.

drop "provider" {
  id        = "provider-config-path"
  in        = "kubernetes"
  when      = old.load_config_file == false
  arguments = ["config_path"]
  source    = "Version 2 upgrade guide: credentials in the provider block"
}

drop "provider" {
  id        = "provider-load-config-file"
  in        = "kubernetes"
  arguments = ["load_config_file"]
  source    = "Version 2 upgrade guide: credentials in the provider block"
}

default "provider" {
  id       = "provider-kubernetes-config-path"
  in       = "kubernetes"
  when     = old.host == null && old.load_config_file != false
  argument = "config_path"
  value    = "~/.kube/config"
  message  = "The provider no longer reads ~/.kube/config unasked. Write config_path where load_config_file was true."
  source   = "Version 2 upgrade guide: credentials in the provider block"
}

report "provider" {
  id      = "provider-kubernetes-host"
  in      = "kubernetes"
  when    = old.host == null && old.config_path == null && old.load_config_file != false
  message = "KUBECONFIG is no longer read. If you chose the cluster with it, remove config_path and set KUBE_CONFIG_PATH, or the plan is made against the cluster in ~/.kube/config."
  source  = "Version 2 upgrade guide: credentials in the provider block"
}

report "provider" {
  id       = "provider-host-changes"
  in       = "kubernetes"
  when     = old.config_path == null && old.load_config_file != false
  argument = "host"
  unless   = old.token != null || old.client_key != null || old.exec != null || old.password != null
  message  = "The kubeconfig file no longer fills in what this block leaves out. Give the credentials here, or write config_path."
  source   = "Version 2 upgrade guide: credentials in the provider block"
}

report "provider" {
  id      = "provider-kubernetes"
  when    = old.kubernetes == null
  message = "The provider no longer reads ~/.kube/config or KUBECONFIG unasked. Set KUBE_CONFIG_PATH, or give kubernetes a config_path."
  source  = "Version 2 upgrade guide: credentials in the provider block"
}

rename "helm_release" {
  id     = "release-set-string"
  names  = { set_string = "set" }
  source = "Version 2 upgrade guide: set_string"
}

default "helm_release" {
  id       = "release-type"
  in       = "set_string"
  argument = "type"
  value    = "string"
  source   = "Version 2 upgrade guide: set_string"
}

report "helm_repository" "data.helm_repository" {
  id      = "repository"
  message = "helm_repository is gone. Put its url in the repository argument of each helm_release, with repository_username and repository_password if it had them, and remove this block."
  source  = "Version 2 upgrade guide: helm_repository"
}

# Kubernetes 1.24 removed v1alpha1, and the provider refuses it as it connects.
respell "provider" {
  id       = "exec-api-version"
  in       = "kubernetes.exec"
  argument = "api_version"
  map      = { "client.authentication.k8s.io/v1alpha1" = "client.authentication.k8s.io/v1beta1" }
  source   = "Kubernetes 1.24 changelog: client-go credential plugins"
}
