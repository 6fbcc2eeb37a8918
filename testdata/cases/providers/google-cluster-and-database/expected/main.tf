# TODO(tflift): provider-upgrade: google 5: deletion_protection is new and defaults to true, so Terraform now refuses to
#   destroy or replace this. Write true to accept that, or false to go on as before. [id: container-cluster]
resource "google_container_cluster" "shop" {
  name                  = "shop"
  location              = "europe-west1-b"
  node_locations        = ["europe-west1-c"]
  initial_node_count    = 1
  enable_shielded_nodes = false

  ip_allocation_policy {
  }
}

resource "google_container_node_pool" "work" {
  name     = "work"
  cluster  = google_container_cluster.shop.name
  location = google_container_cluster.shop.location

  management {
    auto_repair  = true
    auto_upgrade = false
  }
}

# TODO(tflift): provider-upgrade: google 3: deletion_protection is new and defaults to true, so Terraform now refuses to
#   destroy or replace this. Write true to accept that, or false to go on as before. [id: sql-database-instance]
resource "google_sql_database_instance" "orders" {
  name             = "orders"
  database_version = "MYSQL_5_6"

  settings {
    tier = "db-n1-standard-1"

    ip_configuration {
      ssl_mode = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    }
  }

  lifecycle {
    ignore_changes = [settings[0].availability_type, settings[0].activation_policy, settings[0].ip_configuration[0].ipv4_enabled]
  }
}
