provider "kubernetes" {
  host = "https://cluster.example.com"
}

# TODO(tflift): provider-upgrade: kubernetes 2: If this was made before
#   kubernetes 1.13.3, the plan turns enable_service_links on and runs the job
#   again. Write enable_service_links = false in the pod's spec to keep it as it
#   is. [id: job-enable-service-links]
resource "kubernetes_job" "migrate" {
  wait_for_completion = false
  metadata {
    name = "migrate"
  }

  spec {
    backoff_limit = 0
    template {
      metadata {}

      spec {
        restart_policy                  = "Never"
        automount_service_account_token = false

        container {
          name  = "migrate"
          image = "migrate:1"
        }
      }
    }
  }
}

# TODO(tflift): provider-upgrade: kubernetes 2: If this was made before
#   kubernetes 1.13.3, the plan turns enable_service_links on and replaces it.
#   Write enable_service_links = false in the pod's spec to keep it as it is.
#   [id: cron-job-enable-service-links]
resource "kubernetes_cron_job" "report" {
  metadata {
    name = "report"
  }

  spec {
    schedule = "0 6 * * *"

    job_template {
      metadata {}

      spec {
        backoff_limit = 0
        template {
          metadata {}

          spec {
            restart_policy                  = "Never"
            automount_service_account_token = false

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
