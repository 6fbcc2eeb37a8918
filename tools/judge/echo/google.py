"""Google Cloud: a POST stores its body under the collection and the name. API versions share one store."""

import re
from typing import Any

from judge.echo.messages import Json, Reply, Request, fill, service_values, without_nulls

VALUES = service_values("google")
NOT_FOUND = Reply({"error": {"code": 404, "message": "not found", "errors": [{"reason": "notFound"}]}}, 404)

# These services answer a write with an operation, and the others with the object.
WITH_OPERATIONS = (
    "compute",
    "container",
    "sql",
    "redis",
    "cloudfunctions",
    "serviceusage",
    "artifactregistry",
)

# What exists before any code is applied: the project, its zones and their types, and public images.
GIVEN = re.compile(
    r"projects/[^/]+(/(zones|regions)/[^/]+(/(machineTypes|diskTypes)/[^/]+)?|/global/networks/default)?"
    r"|projects/[^/]+-cloud/global/images/.*"
)

# The collections that providers list, each with the field of the reply that holds it.
LISTED = {
    "users": "items",
    "instanceGroupManagers": "items",
    "nodePools": "nodePools",
    "rrsets": "rrsets",
    "services": "services",
    "cryptoKeyVersions": "cryptoKeyVersions",
}


class Google:
    def __init__(self) -> None:
        self.stored: dict[tuple[str, str], Json] = {}

    def answer(self, request: Request) -> Reply:
        service, path = _service_and_path(request)
        last, body = path.split("/")[-1], without_nulls(request.body)
        if last == "userinfo":
            return Reply({"email": "nobody@example.com"})
        if "operation" in path or "/changes/" in path:
            return Reply(_operation(service) | ({"status": "done"} if service == "dns" else {}))
        if re.search(r"[:/][gs]etIamPolicy$|/iam$", path):
            key = (service, re.sub(r"[:/]\w+$", "/policy", self._by_email(path)))
            if request.method == "PUT" or path.endswith("setIamPolicy"):
                self.stored[key] = body.get("policy", body)
            return Reply(self.stored.get(key, {"etag": "AA=="}))
        if request.method == "GET":
            return self._read(service, self._by_email(path), request.query)
        if request.method == "DELETE":
            self.stored.pop((service, path), None)
            return Reply(_operation(service))
        if action := self._act(service, path, body):
            return action
        return self._write(request, service, path, body)

    def _by_email(self, path: str) -> str:
        """An account's address holds its project, so its path may have `-` there."""
        return re.sub(r"projects/-(/serviceAccounts/[^@]+@([^.]+))", r"projects/\2\1", path)

    def _read(self, service: str, path: str, query: dict[str, str]) -> Reply:
        last = path.split("/")[-1]
        siblings = self._children(service, path.rpartition("/")[0])
        by_id = (item for item in siblings if service == "compute" and item.get("id") == last)
        if item := self.stored.get((service, path)) or next(by_id, None):
            has_pools = service == "container" and "/nodePools/" not in path
            return Reply(
                item | ({"nodePools": self._children(service, f"{path}/nodePools")} if has_pools else {})
            )
        if GIVEN.fullmatch(path) or "/instanceGroups/" in path:
            found = {"name": last, "selfLink": _link(service, path), "projectId": last, "projectNumber": "1"}
            return Reply(found | {"lifecycleState": "ACTIVE"})
        if last in LISTED:
            wanted = {key: query[key] for key in ("name", "type") if key in query}
            items = [item for item in self._children(service, path) if wanted.items() <= item.items()]
            return Reply({LISTED[last]: items})
        return NOT_FOUND

    def _children(self, service: str, collection: str) -> list[Json]:
        return [
            v for (s, path), v in self.stored.items() if (s, path.rsplit("/", 1)[0]) == (service, collection)
        ]

    def _act(self, service: str, path: str, body: Json) -> Reply | None:
        """The requests that change something other than the object at their path."""
        owner, action = re.split(r"[:/](?=[^:/]*$)", "/" + path)
        owner = owner[1:]
        if action == "addPeering":
            network = self.stored[service, owner]
            network.setdefault("peerings", []).append(body.get("networkPeering") or body)
            fill(network, VALUES["networks"])
        elif action in ("enable", "batchEnable"):
            for name in [f"{owner}/{name}" for name in body.get("serviceIds", [])] or [owner]:
                self.stored[service, name] = {"name": name, "config": {"name": name.split("/")[-1]}}
        elif action == "changes":
            for records in body.get("additions", []):
                self.stored[service, f"{owner}/rrsets/{records['name']}{records['type']}"] = records
            return Reply({"id": "1", "status": "done"})
        elif action == "setLabels":
            self.stored[service, owner]["labels"] = body.get("labels", {})
        else:
            return None
        return Reply(_operation(service))

    def _write(self, request: Request, service: str, path: str, body: Json) -> Reply:
        name = body.get("accountId") and f"{body['accountId']}@{path.split('/')[1]}.iam.gserviceaccount.com"
        item = body.get("cluster") or body.get("nodePool") or body.get("serviceAccount") or body
        if request.method == "POST":
            named_in_query = next(
                (value for key, value in request.query.items() if key.endswith(("Id", "_id"))), ""
            )
            reference = item.get("tableReference", {}).get("tableId") or item.get("datasetReference", {}).get(
                "datasetId"
            )
            own = item.get("name") or item.get("metadata", {}).get("name")
            name = name or named_in_query or own or reference or body.get("roleId")
            if not name:
                return Reply(_operation(service))
            item = body["role"] if "roleId" in body else item
            path += "/" + name.split("/")[-1]
        else:
            item = self.stored.get((service, path), {}) | item
        kind = path.split("/")[-2]
        self.stored[service, path] = fill(item, VALUES.get(f"{service}/{kind}", VALUES.get(kind, {})))
        item["selfLink"] = _link(service, path)
        if service == "compute":
            self._complete_compute(item, path)
        elif service == "container":
            self._complete_cluster(item, path)
        elif service == "storage":
            item.update(id=item["name"], location=item["location"].upper())
        elif service == "sql" and kind == "instances":
            network = item["settings"]["ipConfiguration"]
            modes = ("ALLOW_UNENCRYPTED_AND_ENCRYPTED", "TRUSTED_CLIENT_CERTIFICATE_REQUIRED")
            network.setdefault("sslMode", modes[bool(network.get("requireSsl"))])
        elif service == "run" and kind == "services" and "metadata" in item:
            item["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
        elif service == "cloudscheduler" and "httpTarget" in item:
            fill(item["httpTarget"], VALUES["httpTarget"])
            item["name"] = path
        elif service not in ("sql", "dns", "logging", "bigquery"):
            item["name"] = path
        if kind == "serviceAccounts":
            item.update(email=path.split("/")[-1], projectId=path.split("/")[1], uniqueId="1")
        operation = _operation(service) | {"response": item, "targetId": item.get("id")}
        return Reply(operation if service in WITH_OPERATIONS else item)

    def _complete_compute(self, item: Json, path: str) -> None:
        parts = path.split("/")
        kind = parts[-2]
        item.setdefault("id", str(len(self.stored)))
        if parts[2] in ("zones", "regions"):
            item[parts[2][:-1]] = _link("compute", "/".join(parts[:4]))
        item.update(_with_whole_links(item))
        if "bgp" in item:
            fill(item["bgp"], VALUES["bgp"])
        has_source = any(value for key, value in item.items() if key.startswith("source"))
        if kind == "firewalls" and item["direction"] == "INGRESS" and not has_source:
            item["sourceRanges"] = ["0.0.0.0/0"]
        if kind == "subnetworks" and (item.get("enableFlowLogs") or item.get("logConfig", {}).get("enable")):
            fill(item, {"logConfig": VALUES["logConfig"]})
        if kind == "backendServices":
            fill(
                item, {"backends": [{"balancingMode": "CONNECTION" if "regions" in parts else "UTILIZATION"}]}
            )
        if kind == "instanceGroupManagers":
            item["instanceGroup"] = _link("compute", path.replace("Manager", ""))
            item["versions"] = item.get("versions") or [{"instanceTemplate": item["instanceTemplate"]}]
            fill(item, {"versions": [{"targetSize": {}}]})
            fill(item, {"distributionPolicy": {"targetShape": "EVEN"}} if "regions" in parts else {})
        for number, disk in enumerate(item["disks"] if kind == "instances" else []):
            image = disk.pop("initializeParams", {}).get("sourceImage")
            fill(disk, {"deviceName": f"persistent-disk-{number}", "mode": "READ_WRITE"})
            if disk.get("type") == "SCRATCH":
                disk["diskSizeGb"] = "375"
            elif "source" not in disk:
                own = path.replace("/instances/", "/disks/")
                disk["source"] = _link("compute", own)
                self.stored["compute", own] = VALUES["disks"] | {"name": item["name"], "sourceImage": image}

    def _complete_cluster(self, item: Json, path: str) -> None:
        """A cluster or a node pool. The provider reads a pool's size from its instance group."""
        _, project, _, location, *_ = path.split("/")
        zone = location if re.search(r"-[a-z]$", location) else f"{location}-b"
        pools = {path: item}
        if "/nodePools/" not in path:
            first = {"name": "default-pool", "initialNodeCount": item.get("initialNodeCount", 0)}
            listed = item.pop("nodePools", None) or [first | {"config": item["nodeConfig"]}]
            pools = {f"{path}/nodePools/{pool['name']}": pool for pool in listed}
            is_private = item.get("privateClusterConfig", {}).get("enablePrivateNodes", False)
            network = {key: item.get(key) for key in ("network", "subnetwork")}
            fill(item, {"location": location, "zone": location, "locations": [zone]})
            fill(item, {"networkConfig": network | {"defaultEnablePrivateNodes": is_private}})
        for own, pool in pools.items():
            name = f"gke-{path.split('/')[5]}-{pool['name']}"
            group = f"projects/{project}/zones/{zone}/instanceGroupManagers/{name}"
            link, size = _link("compute", group), pool.get("initialNodeCount", 0)
            self.stored["compute", group] = {
                "name": name,
                "targetSize": size,
                "selfLink": link,
                "instanceGroup": link,
            }
            self.stored["container", own] = fill(pool, VALUES["nodePools"] | {"instanceGroupUrls": [link]})


def _service_and_path(request: Request) -> tuple[str, str]:
    """`("compute", "projects/shop/global/networks")`, whichever host and API version were asked."""
    service, path = request.host.split(".")[0], re.sub("/+", "/", request.path)
    if service == "www":
        service = path.split("/")[1]
    path = re.sub(r"^(/(compute|storage|sql|dns|bigquery))?/(v[0-9]\w*|beta)/", "", path).rstrip("/")
    # Cloud Run has a host for each region.
    return re.sub(r".*-run$", "run", service).replace("sqladmin", "sql"), path


def _link(service: str, path: str) -> str:
    return f"https://www.googleapis.com/{service}/v1/{path}"


def _operation(service: str) -> Json:
    return {"name": "operation-1", "status": "DONE", "done": True, "selfLink": _link(service, "operation-1")}


def _with_whole_links(value: Any) -> Any:
    """Compute Engine takes `projects/shop/global/networks/main`, and returns a URL."""
    if isinstance(value, dict):
        return {key: _with_whole_links(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_whole_links(inner) for inner in value]
    is_path = isinstance(value, str) and value.lstrip("/").startswith("projects/")
    return _link("compute", value.lstrip("/")) if is_path else value
