provider "kubernetes" {
  version          = "~> 1.11"
  host             = "https://cluster.example.com"
  load_config_file = false
}

resource "kubernetes_job" "migrate" {
  metadata {
    name = "migrate"
  }

  spec {
    template {
      metadata {}

      spec {
        restart_policy = "Never"

        container {
          name  = "migrate"
          image = "migrate:1"
        }
      }
    }
  }
}

resource "kubernetes_cron_job" "report" {
  metadata {
    name = "report"
  }

  spec {
    schedule = "0 6 * * *"

    job_template {
      metadata {}

      spec {
        template {
          metadata {}

          spec {
            restart_policy = "Never"

            container {
              name  = "report"
              image = "report:1"
            }
          }
        }
      }
    }
  }
}
