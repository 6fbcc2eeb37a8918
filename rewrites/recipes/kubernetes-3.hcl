# kubernetes, from 2 to 3. Types without _v1 are only deprecated, and stay.

report "kubernetes_pod_security_policy" {
  id      = "pod-security-policy"
  message = "Kubernetes 1.25 removed pod security policies. Label the namespace for Pod Security Admission, remove this resource, and run terraform state rm on it before the upgrade."
  source  = "Version 3 upgrade guide: kubernetes_pod_security_policy"
}

# The early releases of 2 still took v1alpha1.
respell "provider" {
  id       = "exec-api-version-of-2"
  in       = "exec"
  argument = "api_version"
  map      = { "client.authentication.k8s.io/v1alpha1" = "client.authentication.k8s.io/v1beta1" }
  source   = "Kubernetes 1.24 changelog: client-go credential plugins"
}
