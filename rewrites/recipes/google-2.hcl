# google and google-beta, from 1 to 2.

rename "google_compute_instance" "google_compute_instance_template" "google_compute_instance_from_template" "data.google_compute_instance" {
  id     = "compute-instance-address"
  in     = "network_interface"
  names  = { address = "network_ip" }
  source = "Version 2 upgrade guide: google_compute_instance"
}

rename "google_compute_instance" "google_compute_instance_template" "google_compute_instance_from_template" "data.google_compute_instance" {
  id     = "compute-instance-assigned-nat-ip"
  in     = "network_interface.access_config"
  names  = { assigned_nat_ip = "nat_ip" }
  source = "schema"
}

reshape "google_compute_instance" "google_compute_image" {
  id   = "compute-instance-create-timeout"
  take = ["create_timeout"]
  write {
    timeouts {
      create = "${old.create_timeout}m"
    }
  }
  source = "Version 2 upgrade guide: google_compute_instance"
}

report "google_compute_instance" {
  id       = "compute-instance-network"
  argument = "network"
  message  = "The network block is gone. Write network_interface, with network = the old source and an access_config block for a public address."
  source   = "Version 2 upgrade guide: google_compute_instance"
}

report "google_compute_instance" {
  id       = "compute-instance-disk"
  argument = "disk"
  message  = "The disk block is gone. Write boot_disk for the first disk, and scratch_disk or attached_disk for each other."
  source   = "schema"
}

reshape "google_compute_instance_template" {
  id   = "compute-instance-template-automatic-restart"
  take = ["automatic_restart", "on_host_maintenance"]
  write {
    scheduling {
      automatic_restart   = old.automatic_restart
      on_host_maintenance = old.on_host_maintenance
    }
  }
  source = "schema"
}

reshape "google_compute_disk" {
  id   = "compute-disk-disk-encryption-key-raw"
  take = ["disk_encryption_key_raw"]
  write {
    disk_encryption_key {
      raw_key = old.disk_encryption_key_raw
    }
  }
  source = "Version 2 upgrade guide: google_compute_disk"
}

reference "google_compute_disk" {
  id        = "compute-disk-disk-encryption-key-sha256"
  attribute = "disk_encryption_key_sha256"
  read      = new.disk_encryption_key[0].sha256
  source    = "Version 2 upgrade guide: google_compute_disk"
}

reshape "google_compute_snapshot" {
  id   = "compute-snapshot-snapshot-encryption-key-raw"
  take = ["snapshot_encryption_key_raw"]
  write {
    snapshot_encryption_key {
      raw_key = old.snapshot_encryption_key_raw
    }
  }
  source = "Version 2 upgrade guide: google_compute_snapshot"
}

reshape "google_compute_snapshot" {
  id   = "compute-snapshot-source-disk-encryption-key-raw"
  take = ["source_disk_encryption_key_raw"]
  write {
    source_disk_encryption_key {
      raw_key = old.source_disk_encryption_key_raw
    }
  }
  source = "Version 2 upgrade guide: google_compute_snapshot"
}

reference "google_compute_snapshot" {
  id        = "compute-snapshot-snapshot-encryption-key-sha256"
  attribute = "snapshot_encryption_key_sha256"
  read      = new.snapshot_encryption_key[0].sha256
  source    = "Version 2 upgrade guide: google_compute_snapshot"
}

reshape "google_bigtable_instance" {
  id   = "bigtable-instance-cluster-id"
  take = ["cluster_id", "zone", "num_nodes", "storage_type"]
  write {
    cluster {
      cluster_id   = old.cluster_id
      zone         = old.zone
      num_nodes    = old.num_nodes
      storage_type = old.storage_type
    }
  }
  source = "Version 2 upgrade guide: google_bigtable_instance"
}

report "google_bigtable_table" {
  id      = "bigtable-table-column-family"
  when    = old.column_family == null && old_major == 1
  message = "Column families are now part of the table. Write a column_family block for each one that exists, or the plan removes it."
  source  = "Version 2 upgrade guide: google_bigtable_instance"
}

report "google_cloudfunctions_function" {
  id        = "cloudfunctions-function-trigger-bucket"
  arguments = ["trigger_bucket", "trigger_topic", "retry_on_failure"]
  message   = "These arguments are gone. Write an event_trigger block with event_type, resource and, to retry, failure_policy { retry = true }."
  source    = "Version 2 upgrade guide: google_cloudfunctions_function"
}

reshape "google_container_cluster" {
  id   = "container-cluster-private-cluster"
  when = old.private_cluster != null
  take = ["private_cluster", "master_ipv4_cidr_block"]
  write {
    dynamic "private_cluster_config" {
      for_each = old.private_cluster ? [1] : []
      content {
        enable_private_nodes   = true
        master_ipv4_cidr_block = old.master_ipv4_cidr_block
      }
    }
  }
  source = "Version 2 upgrade guide: google_container_cluster"
}

rename "google_endpoints_service" {
  id     = "endpoints-service-protoc-output"
  names  = { protoc_output = "protoc_output_base64" }
  value  = base64encode(it)
  source = "Version 2 upgrade guide: google_endpoints_service"
}

drop "google_dataproc_cluster" {
  id        = "dataproc-cluster-delete-autogen-bucket"
  in        = "cluster_config"
  when      = old.delete_autogen_bucket == false
  arguments = ["delete_autogen_bucket"]
  message   = "delete_autogen_bucket is gone, so the bucket outlives the cluster. Remove it; for a bucket that Terraform deletes, make one and name it in staging_bucket."
  source    = "Version 2 upgrade guide: google_dataproc_cluster"
}

report "google_project" {
  id       = "project-app-engine"
  argument = "app_engine"
  message  = "app_engine is gone. Move its settings to a google_app_engine_application resource, and import that with the project's id."
  source   = "Version 2 upgrade guide: google_project"
}

report "google_project" {
  id       = "project-policy-data"
  argument = "policy_data"
  message  = "policy_data is gone. Grant each role with google_project_iam_member."
  source   = "schema"
}

report "google_service_account" {
  id       = "service-account-policy-data"
  argument = "policy_data"
  message  = "policy_data is gone. Move it to a google_service_account_iam_policy resource."
  source   = "Version 2 upgrade guide: google_service_account"
}

drop "google_project_iam_policy" {
  id        = "project-iam-policy-authoritative"
  when      = old.authoritative == true
  arguments = ["authoritative"]
  message   = "policy_data now replaces the whole policy of the project, and can lock you out. List every binding and remove authoritative, or use google_project_iam_member."
  source    = "Version 2 upgrade guide: google_project_iam_policy"
}

report "google_project_iam_policy" {
  id      = "project-iam-policy-authoritative-changes"
  when    = old.authoritative == null && old_major == 1
  message = "policy_data now replaces the whole policy of the project, and can lock you out. List every binding, or use google_project_iam_member."
  source  = "Version 2 upgrade guide: google_project_iam_policy"
}

report "google_project_iam_policy" {
  id       = "project-iam-policy-disable-project"
  argument = "disable_project"
  message  = "disable_project is gone. Remove it; lifecycle { prevent_destroy = true } guards the policy."
  source   = "Version 2 upgrade guide: google_project_iam_policy"
}

report "google_project_iam_custom_role" "google_organization_iam_custom_role" {
  id       = "project-iam-custom-role-deleted"
  argument = "deleted"
  message  = "deleted is now read-only. Remove the argument, and the whole resource if it was true."
  source   = "Version 2 upgrade guide: google_project_iam_custom_role"
}

# google 1 left alone what had been added by other means.
report "google_compute_instance" "google_compute_instance_from_template" "google_compute_project_metadata" {
  id       = "compute-instance-metadata"
  when     = old_major == 1
  argument = "metadata"
  message  = "Metadata that is not listed here, such as ssh-keys from gcloud, is now removed. Add what the plan would delete."
  source   = "Version 2 upgrade guide: google_compute_instance"
}

report "google_compute_url_map" "google_sql_database_instance" "google_storage_object_acl" "google_storage_default_object_acl" {
  id      = "compute-url-map"
  when    = old_major == 1
  message = "Rules and settings that were added outside Terraform are now removed. Add what the plan would delete."
  source  = "Version 2 upgrade guide: google_compute_url_map"
}

default "google_compute_router_nat" {
  id       = "compute-router-nat-source-ip-ranges-to-nat"
  in       = "subnetwork"
  argument = "source_ip_ranges_to_nat"
  value    = ["ALL_IP_RANGES"]
  source   = "Compute Engine API: RouterNatSubnetworkToNat"
}
