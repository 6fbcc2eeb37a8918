provider "helm" {
  kubernetes = {
    host = "https://127.0.0.1:6443"

    exec = {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "true"
    }
  }
}

# TODO(tflift): provider-upgrade: helm 3: The first plan updates each
#   helm_release that helm 2 made, and applying it makes a new revision, which
#   runs the chart's upgrade hooks. No code prevents that. [id:
#   release-is-upgraded]
resource "helm_release" "till" {
  name  = "till"
  chart = "shop/till"
}
