provider "kubernetes" {
  host = "https://cluster.example.com"
}

provider "helm" {
  kubernetes = {
    host = "https://cluster.example.com"
  }
}

resource "kubernetes_pod" "web" {
  metadata {
    name = "web"
  }

  spec {
    automount_service_account_token = false
    container {
      name  = "web"
      image = "nginx"

      resources {
        limits = {
          cpu    = "500m"
          memory = "128Mi"
        }
      }
    }
  }
}

resource "kubernetes_replication_controller" "cache" {
  metadata {
    name = "cache"
  }

  spec {
    selector = {
      app = "cache"
    }

    template {
      metadata {
        labels = {
          app = "cache"
        }
      }

      spec {
        automount_service_account_token = false

        container {
          name  = "cache"
          image = "redis"
        }
      }
    }
  }
}

resource "kubernetes_service" "web" {
  metadata {
    name = "web"
  }

  spec {
    type = "LoadBalancer"

    port {
      port = 80
    }
  }
}

# TODO(tflift): provider-upgrade: helm 3: The first plan updates each
#   helm_release that helm 2 made, and applying it makes a new revision, which
#   runs the chart's upgrade hooks. No code prevents that. [id:
#   release-is-upgraded]
resource "helm_release" "proxy" {
  name  = "proxy"
  chart = "./proxy"

  set = [
    {
      name  = "upstream"
      value = kubernetes_service.web.status[0].load_balancer[0].ingress.0.ip
    },
    {
      name  = "build"
      value = "0123"
      type  = "string"
    },
  ]
}

output "revision" {
  value = helm_release.proxy.metadata.revision
}
