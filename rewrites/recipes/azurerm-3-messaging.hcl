# azurerm, from 2 to 3: Service Bus, events and Data Factory. A child now names its parent by id:
# the id of the resource that the name was read from, or else one put together from the names.

reshape "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" {
  id   = "servicebus-queue-namespace-name"
  take = ["namespace_name", "resource_group_name"]
  write {
    namespace_id = attribute_of(old.namespace_name, "azurerm_servicebus_namespace.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_servicebus_queue"
}

reshape "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" {
  id   = "servicebus-queue-namespace-name-reshape"
  take = ["namespace_name", "resource_group_name"]
  write {
    namespace_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old.namespace_name}"
  }
  source = "3.0 upgrade guide: azurerm_servicebus_queue"
}

reshape "azurerm_servicebus_queue_authorization_rule" {
  id   = "servicebus-queue-authorization-rule-queue-name"
  take = ["queue_name", "namespace_name", "resource_group_name"]
  write {
    queue_id = attribute_of(old.queue_name, "azurerm_servicebus_queue.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_servicebus_queue_authorization_rule"
}

reshape "azurerm_servicebus_queue_authorization_rule" {
  id   = "servicebus-queue-authorization-rule-queue-name-reshape"
  take = ["queue_name", "namespace_name", "resource_group_name"]
  write {
    queue_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old.namespace_name}/queues/${old.queue_name}"
  }
  source = "3.0 upgrade guide: azurerm_servicebus_queue_authorization_rule"
}

reshape "azurerm_servicebus_subscription" "azurerm_servicebus_topic_authorization_rule" {
  id   = "servicebus-subscription-topic-name"
  take = ["topic_name", "namespace_name", "resource_group_name"]
  write {
    topic_id = attribute_of(old.topic_name, "azurerm_servicebus_topic.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_servicebus_subscription"
}

reshape "azurerm_servicebus_subscription" "azurerm_servicebus_topic_authorization_rule" {
  id   = "servicebus-subscription-topic-name-reshape"
  take = ["topic_name", "namespace_name", "resource_group_name"]
  write {
    topic_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old.namespace_name}/topics/${old.topic_name}"
  }
  source = "3.0 upgrade guide: azurerm_servicebus_subscription"
}

reshape "azurerm_servicebus_subscription_rule" {
  id   = "servicebus-subscription-rule-subscription-name"
  take = ["subscription_name", "topic_name", "namespace_name", "resource_group_name"]
  write {
    subscription_id = attribute_of(old.subscription_name, "azurerm_servicebus_subscription.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_servicebus_subscription_rule"
}

reshape "azurerm_servicebus_subscription_rule" {
  id   = "servicebus-subscription-rule-subscription-name-reshape"
  take = ["subscription_name", "topic_name", "namespace_name", "resource_group_name"]
  write {
    subscription_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old.namespace_name}/topics/${old.topic_name}/subscriptions/${old.subscription_name}"
  }
  source = "3.0 upgrade guide: azurerm_servicebus_subscription_rule"
}

reshape "azurerm_data_factory_pipeline" "azurerm_data_factory_trigger_schedule" "azurerm_data_factory_integration_runtime_managed" "azurerm_data_factory_dataset_mysql" {
  id   = "data-factory-pipeline-data-factory-name"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = attribute_of(old.data_factory_name, "azurerm_data_factory.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_data_factory_pipeline"
}

reshape "azurerm_data_factory_pipeline" "azurerm_data_factory_trigger_schedule" "azurerm_data_factory_integration_runtime_managed" "azurerm_data_factory_dataset_mysql" {
  id   = "data-factory-pipeline-data-factory-name-reshape"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.DataFactory/factories/${old.data_factory_name}"
  }
  source = "3.0 upgrade guide: azurerm_data_factory_pipeline"
}

drop "azurerm_data_factory_pipeline" "azurerm_data_factory_trigger_schedule" "azurerm_data_factory_integration_runtime_managed" "azurerm_data_factory_dataset_mysql" {
  id        = "data-factory-pipeline-resource-group-name"
  when      = old.data_factory_name == null
  arguments = ["resource_group_name"]
  source    = "3.0 upgrade guide: azurerm_data_factory_pipeline"
}

reshape "azurerm_data_factory_dataset_postgresql" "azurerm_data_factory_dataset_sql_server_table" "azurerm_data_factory_linked_service_mysql" "azurerm_data_factory_linked_service_postgresql" {
  id   = "data-factory-dataset-postgresql-data-factory-name"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = attribute_of(old.data_factory_name, "azurerm_data_factory.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_data_factory_dataset_postgresql"
}

reshape "azurerm_data_factory_dataset_postgresql" "azurerm_data_factory_dataset_sql_server_table" "azurerm_data_factory_linked_service_mysql" "azurerm_data_factory_linked_service_postgresql" {
  id   = "data-factory-dataset-postgresql-data-factory-name-reshape"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.DataFactory/factories/${old.data_factory_name}"
  }
  source = "3.0 upgrade guide: azurerm_data_factory_dataset_postgresql"
}

drop "azurerm_data_factory_dataset_postgresql" "azurerm_data_factory_dataset_sql_server_table" "azurerm_data_factory_linked_service_mysql" "azurerm_data_factory_linked_service_postgresql" {
  id        = "data-factory-dataset-postgresql-resource-group-name"
  when      = old.data_factory_name == null
  arguments = ["resource_group_name"]
  source    = "3.0 upgrade guide: azurerm_data_factory_dataset_postgresql"
}

reshape "azurerm_data_factory_linked_service_sql_server" "azurerm_data_factory_linked_service_data_lake_storage_gen2" {
  id   = "data-factory-linked-service-sql-server-data-factory-name"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = attribute_of(old.data_factory_name, "azurerm_data_factory.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_data_factory_linked_service_sql_server"
}

reshape "azurerm_data_factory_linked_service_sql_server" "azurerm_data_factory_linked_service_data_lake_storage_gen2" {
  id   = "data-factory-linked-service-sql-server-data-factory-name-reshape"
  when = old.data_factory_name != null
  take = ["data_factory_name", "resource_group_name"]
  write {
    data_factory_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.DataFactory/factories/${old.data_factory_name}"
  }
  source = "3.0 upgrade guide: azurerm_data_factory_linked_service_sql_server"
}

drop "azurerm_data_factory_linked_service_sql_server" "azurerm_data_factory_linked_service_data_lake_storage_gen2" {
  id        = "data-factory-linked-service-sql-server-resource-group-name"
  when      = old.data_factory_name == null
  arguments = ["resource_group_name"]
  source    = "3.0 upgrade guide: azurerm_data_factory_linked_service_sql_server"
}

reshape "azurerm_iothub_endpoint_eventhub" "azurerm_iothub_endpoint_servicebus_queue" {
  id   = "iothub-endpoint-eventhub-iothub-name"
  take = ["iothub_name"]
  write {
    iothub_id = attribute_of(old.iothub_name, "azurerm_iothub.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_iothub_endpoint_eventhub"
}

reshape "azurerm_iothub_endpoint_eventhub" "azurerm_iothub_endpoint_servicebus_queue" {
  id   = "iothub-endpoint-eventhub-iothub-name-reshape"
  take = ["iothub_name"]
  write {
    iothub_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Devices/iotHubs/${old.iothub_name}"
  }
  source = "3.0 upgrade guide: azurerm_iothub_endpoint_eventhub"
}

reshape "azurerm_iothub_endpoint_servicebus_topic" "azurerm_iothub_endpoint_storage_container" {
  id   = "iothub-endpoint-servicebus-topic-iothub-name"
  take = ["iothub_name"]
  write {
    iothub_id = attribute_of(old.iothub_name, "azurerm_iothub.name", "id")
  }
  source = "3.0 upgrade guide: azurerm_iothub_endpoint_servicebus_topic"
}

reshape "azurerm_iothub_endpoint_servicebus_topic" "azurerm_iothub_endpoint_storage_container" {
  id   = "iothub-endpoint-servicebus-topic-iothub-name-reshape"
  take = ["iothub_name"]
  write {
    iothub_id = "/subscriptions/${data_source("azurerm_client_config").subscription_id}/resourceGroups/${old.resource_group_name}/providers/Microsoft.Devices/iotHubs/${old.iothub_name}"
  }
  source = "3.0 upgrade guide: azurerm_iothub_endpoint_servicebus_topic"
}

report "azurerm_iothub" {
  id       = "iothub-ip-filter-rule"
  argument = "ip_filter_rule"
  message  = "Write these rules as ip_rule blocks in a network_rule_set."
  source   = "3.0 upgrade guide: azurerm_iothub"
}

default "azurerm_iothub_dps" {
  id       = "iothub-dps-allocation-weight"
  in       = "linked_hub"
  argument = "allocation_weight"
  value    = 0
  source   = "3.0 upgrade guide: azurerm_iothub_dps"
}

default "azurerm_iothub_dps" {
  id       = "iothub-dps-apply-allocation-policy"
  in       = "linked_hub"
  argument = "apply_allocation_policy"
  value    = false
  source   = "3.0 upgrade guide: azurerm_iothub_dps"
}

drop "azurerm_eventgrid_event_subscription" {
  id        = "eventgrid-event-subscription-topic-name"
  arguments = ["topic_name"]
  source    = "3.0 upgrade guide: azurerm_eventgrid_event_subscription"
}

reshape "azurerm_eventgrid_event_subscription" {
  id   = "eventgrid-event-subscription-eventhub-endpoint"
  take = ["eventhub_endpoint"]
  write {
    eventhub_endpoint_id = old.eventhub_endpoint.eventhub_id
  }
  source = "3.0 upgrade guide: azurerm_eventgrid_event_subscription"
}

reshape "azurerm_eventgrid_event_subscription" {
  id   = "eventgrid-event-subscription-hybrid-connection-endpoint"
  take = ["hybrid_connection_endpoint"]
  write {
    hybrid_connection_endpoint_id = old.hybrid_connection_endpoint.hybrid_connection_id
  }
  source = "3.0 upgrade guide: azurerm_eventgrid_event_subscription"
}

drop "azurerm_eventhub_namespace_disaster_recovery_config" {
  id        = "eventhub-namespace-disaster-recovery-config-alternate-name"
  arguments = ["alternate_name"]
  source    = "3.0 upgrade guide: azurerm_eventhub_namespace_disaster_recovery_config"
}

report "azurerm_signalr_service" {
  id       = "signalr-service-features"
  argument = "features"
  message  = "Write each flag as an argument: service_mode, connectivity_logs_enabled or messaging_logs_enabled."
  source   = "3.0 upgrade guide: azurerm_signalr_service"
}
