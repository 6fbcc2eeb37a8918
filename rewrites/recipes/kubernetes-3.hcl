# kubernetes, from 2 to 3. Types without _v1 are only deprecated, and stay.

report "kubernetes_pod_security_policy" {
  id      = "pod-security-policy"
  message = "Kubernetes 1.25 removed pod security policies. Label the namespace for Pod Security Admission, remove this resource, and run terraform state rm on it before the upgrade."
  source  = "Version 3 upgrade guide: kubernetes_pod_security_policy"
}
