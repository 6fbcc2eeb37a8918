terraform {
  required_version = ">= 1.0"

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 2.38"
    }
  }
}

provider "kubernetes" {}

resource "kubernetes_namespace" "shop" {
  metadata {
    name   = "shop"
    labels = { team = "till" }
  }
}

locals {
  namespace = kubernetes_namespace.shop.metadata[0].name
}

resource "kubernetes_config_map" "settings" {
  for_each = toset(["till", "stock"])
  data     = { mode = each.key }

  metadata {
    name      = each.key
    namespace = local.namespace
  }
}

resource "kubernetes_secret" "login" {
  data = { word = "made-up" }

  metadata {
    name      = "login"
    namespace = local.namespace
  }
}

resource "kubernetes_service_account" "till" {
  metadata {
    name      = "till"
    namespace = local.namespace
  }
}

resource "kubernetes_cluster_role" "reader" {
  metadata {
    name = "reader"
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_cluster_role_binding" "reader" {
  metadata {
    name = "reader"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = kubernetes_cluster_role.reader.metadata[0].name
  }

  subject {
    kind      = "ServiceAccount"
    name      = kubernetes_service_account.till.metadata[0].name
    namespace = local.namespace
  }
}

resource "kubernetes_service" "till" {
  metadata {
    name      = "till"
    namespace = local.namespace
  }

  spec {
    selector = { app = "till" }

    port {
      port = 80
    }
  }
}

resource "kubernetes_deployment" "till" {
  wait_for_rollout = false

  metadata {
    name      = "till"
    namespace = local.namespace
  }

  spec {
    selector {
      match_labels = { app = "till" }
    }

    template {
      metadata {
        labels = { app = "till" }
      }

      spec {
        container {
          name  = "till"
          image = "shop/till:1"
        }
      }
    }
  }
}

resource "kubernetes_daemonset" "logs" {
  wait_for_rollout = false

  metadata {
    name      = "logs"
    namespace = local.namespace
  }

  spec {
    selector {
      match_labels = { app = "logs" }
    }

    template {
      metadata {
        labels = { app = "logs" }
      }

      spec {
        container {
          name  = "logs"
          image = "shop/logs:1"
        }
      }
    }
  }
}

data "kubernetes_namespace" "system" {
  metadata {
    name = "kube-system"
  }
}

output "system" {
  value = data.kubernetes_namespace.system.metadata[0].name
}
