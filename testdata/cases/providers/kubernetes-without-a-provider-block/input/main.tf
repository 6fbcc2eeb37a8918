provider "kubernetes" {
  version = "~> 1.11"
}

resource "kubernetes_namespace" "apps" {
  metadata {
    name = "apps"
  }
}
