"""moto's server, with the gaps filled that make the aws provider crash or plan a replacement.

It runs in moto's own Python environment; see mock.py.
"""

import inspect
import os
from typing import Any

from moto.autoscaling.models import AutoScalingBackend
from moto.core.responses import BaseResponse
from moto.core.serialize import ResponseSerializer
from moto.elasticache.models import ElastiCacheBackend
from moto.elbv2.models import ELBv2Backend
from moto.s3.models import OWNER, FakeBucket
from moto.s3.responses import S3Response
from moto.server import main

# (structure, member) in the API: what AWS answers where the request did not set it and moto says nothing.
DEFAULTS = {
    ("NatGateway", "ConnectivityType"): "public",
    ("Cluster", "AvailabilityZoneRelocationStatus"): "disabled",
    ("Cluster", "MultiAZ"): "Disabled",
    ("Cluster", "MaintenanceTrackName"): "current",
    ("Cluster", "ManualSnapshotRetentionPeriod"): -1,
    ("ScalingConfigurationInfo", "SecondsBeforeTimeout"): 300,
    ("ScalingPolicy", "Enabled"): True,
    ("UserPoolType", "DeletionProtection"): "INACTIVE",
    ("ExtendedS3DestinationDescription", "CustomTimeZone"): "UTC",
    ("LoadBalancerDescription", "HealthCheck"): {
        "Target": "TCP:80",
        "Interval": 30,
        "Timeout": 5,
        "UnhealthyThreshold": 2,
        "HealthyThreshold": 10,
    },
}

# The attributes that an application load balancer starts with, by the API's description.
# moto answers only those that were set.
BALANCER_DEFAULTS = {
    "client_keep_alive.seconds": "3600",
    "connection_logs.s3.enabled": "false",
    "health_check_logs.s3.enabled": "false",
    "routing.http.desync_mitigation_mode": "defensive",
    "routing.http.preserve_host_header.enabled": "false",
    "routing.http.x_amzn_tls_version_and_cipher_suite.enabled": "false",
    "routing.http.xff_client_port.enabled": "false",
    "routing.http.xff_header_processing.mode": "append",
    "waf.fail_open.enabled": "false",
    "zonal_shift.config.enabled": "false",
}

# What AWS leaves out, and moto answers with an empty structure.
ABSENT_IF_EMPTY = {("Service", "networkConfiguration"), ("ScalingPolicy", "PredictiveScalingConfiguration")}

moto_setup_class = BaseResponse.setup_class
moto_get_value = ResponseSerializer.get_value
moto_create_auto_scaling_group = AutoScalingBackend.create_auto_scaling_group
moto_create_replication_group = ElastiCacheBackend.create_replication_group
moto_describe_load_balancer_attributes = ELBv2Backend.describe_load_balancer_attributes
moto_set_lifecycle = FakeBucket.set_lifecycle
moto_serialized = S3Response.serialized


def setup_class(response: Any, request: Any, *rest: Any, **named: Any) -> None:
    """Every service starts its answer here. Most take each request as a POST, and name its action."""
    moto_setup_class(response, request, *rest, **named)
    action = response.querystring.get("Action", [request.headers.get("X-Amz-Target", "")])[0].split(".")[-1]
    if request.method not in ("GET", "HEAD") and not action.startswith(("Describe", "Get", "List")):
        with open(os.environ["WRITES"], "a") as log:
            print(request.method, action or request.full_path, file=log)


def get_value(serializer: Any, owner: Any, key: str, shape: Any) -> Any:
    value = moto_get_value(serializer, owner, key, shape)
    member = (shape.parent.name if hasattr(shape, "parent") else "", key)
    if member == ("Owner", "ID"):
        return OWNER  # moto lists the buckets under another owner than their ACLs have
    if member in DEFAULTS:
        return value or DEFAULTS[member]
    return (value or None) if member in ABSENT_IF_EMPTY else value


def create_auto_scaling_group(backend: Any, **settings: Any) -> Any:
    """aws 2 sends the subnets as `,,subnet-1,subnet-2`, which AWS accepts."""
    subnets = (settings["vpc_zone_identifier"] or "").strip(",") or None
    return moto_create_auto_scaling_group(backend, **settings | {"vpc_zone_identifier": subnets})


def create_replication_group(backend: Any, **settings: Any) -> Any:
    """The provider reads a group's engine and port from its members, which moto only names."""
    group = moto_create_replication_group(backend, **settings)
    shared = {name: settings.get(name) for name in inspect.signature(backend.create_cache_cluster).parameters}
    for member in group.member_clusters:
        backend.create_cache_cluster(**shared | {"cache_cluster_id": member, "num_cache_nodes": 1})
    return group


def describe_load_balancer_attributes(backend: Any, arn: str) -> Any:
    own = moto_describe_load_balancer_attributes(backend, arn)
    return BALANCER_DEFAULTS | own if backend.load_balancers[arn].type == "application" else own


def set_lifecycle(bucket: Any, rules: Any) -> None:
    moto_set_lifecycle(bucket, rules)
    bucket.sent_conjunctions = [(rule.get("Filter") or {}).get("And") or {} for rule in rules]


def serialized(response: Any, answer: Any) -> Any:
    """aws 6 waits to read back its lifecycle rules, and moto drops an empty prefix and a size from `And`."""
    if response.data.get("Action") == "GetBucketLifecycleConfiguration" and isinstance(answer.result, dict):
        conjunctions = response.backend.get_bucket(response.bucket_name).sent_conjunctions
        for rule, sent in zip(answer.result["Rules"], conjunctions, strict=True):
            for name in sent.keys() & {"Prefix", "ObjectSizeGreaterThan"}:
                rule["Filter"]["And"][name] = sent[name] or ""
    return moto_serialized(response, answer)


if __name__ == "__main__":
    BaseResponse.setup_class = setup_class
    ResponseSerializer.get_value = get_value
    AutoScalingBackend.create_auto_scaling_group = create_auto_scaling_group
    ElastiCacheBackend.create_replication_group = create_replication_group
    ELBv2Backend.describe_load_balancer_attributes = describe_load_balancer_attributes
    FakeBucket.set_lifecycle = set_lifecycle
    S3Response.serialized = serialized
    main()
