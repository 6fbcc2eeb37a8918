# helm, from 0.10 (Helm 2, with Tiller) to 1 (Helm 3).

report "provider" {
  id = "provider-host"
  arguments = [
    "host", "home", "namespace", "init_helm_home", "install_tiller", "tiller_image",
    "service_account", "automount_service_account_token", "override", "max_history", "enable_tls",
    "insecure", "client_key", "client_certificate", "ca_certificate",
  ]
  message = "Helm 3 has no Tiller and does not see the releases that Tiller made. Convert each with the helm-2to3 plugin, then remove this argument."
  source  = "Changelog 1.0.0: provider"
}

rename "helm_release" {
  id     = "release-reuse"
  names  = { reuse = "replace" }
  source = "Changelog 1.0.0: helm_release"
}
