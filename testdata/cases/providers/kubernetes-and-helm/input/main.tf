provider "kubernetes" {
  version          = "~> 1.11"
  host             = "https://cluster.example.com"
  load_config_file = false
}

provider "helm" {
  version = "~> 1.2"

  kubernetes {
    host             = "https://cluster.example.com"
    load_config_file = false
  }
}

resource "kubernetes_pod" "web" {
  metadata {
    name = "web"
  }

  spec {
    container {
      name  = "web"
      image = "nginx"

      resources {
        limits {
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
    selector {
      app = "cache"
    }

    template {
      container {
        name  = "cache"
        image = "redis"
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

resource "helm_release" "proxy" {
  name  = "proxy"
  chart = "./proxy"

  set {
    name  = "upstream"
    value = "${kubernetes_service.web.load_balancer_ingress.0.ip}"
  }

  set_string {
    name  = "build"
    value = "0123"
  }
}

output "revision" {
  value = "${helm_release.proxy.metadata.0.revision}"
}
