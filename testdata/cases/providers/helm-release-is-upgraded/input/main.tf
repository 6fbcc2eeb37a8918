provider "helm" {
  kubernetes {
    host = "https://127.0.0.1:6443"

    exec {
      api_version = "client.authentication.k8s.io/v1alpha1"
      command     = "true"
    }
  }
}

resource "helm_release" "till" {
  name    = "till"
  chart   = "shop/till"
  keyring = "keys.gpg"
}
