provider "google" {
  version = "~> 2.5"
}

resource "google_container_cluster" "shop" {
  name               = "shop"
  zone               = "europe-west1-b"
  additional_zones   = ["europe-west1-c"]
  initial_node_count = 1

  master_auth {
    username = ""
    password = ""
  }

  addons_config {
    kubernetes_dashboard {
      disabled = true
    }
  }

  ip_allocation_policy {
    use_ip_aliases = true
  }
}

resource "google_container_node_pool" "work" {
  name    = "work"
  cluster = "${google_container_cluster.shop.name}"
  zone    = "${google_container_cluster.shop.zone}"

  management {
    auto_repair = true
  }
}

resource "google_sql_database_instance" "orders" {
  name = "orders"

  settings {
    tier             = "db-n1-standard-1"
    replication_type = "SYNCHRONOUS"

    ip_configuration {
      require_ssl = true
    }
  }
}
