# TODO(tflift): provider-upgrade: kubernetes 2: KUBECONFIG is no longer read. If
#   you chose the cluster with it, set KUBE_CONFIG_PATH and have no config_path
#   in the provider block, or the plan is made against that file's cluster.
#   Otherwise the block needs config_path = "~/.kube/config". [id:
#   provider-host]
resource "kubernetes_namespace" "apps" {
  metadata {
    name = "apps"
  }
}
