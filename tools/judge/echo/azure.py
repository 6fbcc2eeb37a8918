"""Azure: a PUT stores its body under its path, and a GET returns it."""

import base64
import copy
import json
import re
import time

from judge.echo.messages import Json, Reply, Request, fill, patched, service_values, without_nulls

SUBSCRIPTION, TENANT, CLIENT, PRINCIPAL = (f"00000000-0000-0000-0000-00000000000{n}" for n in range(1, 5))

ENVIRONMENT = {
    "ARM_SUBSCRIPTION_ID": SUBSCRIPTION,
    "ARM_TENANT_ID": TENANT,
    "ARM_CLIENT_ID": CLIENT,
    "ARM_CLIENT_SECRET": "made-up",
    "ARM_USE_CLI": "false",
    "ARM_USE_MSI": "false",
    "ARM_SKIP_CREDENTIALS_VALIDATION": "true",
    "ARM_SKIP_PROVIDER_REGISTRATION": "true",
    "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
}

VALUES = service_values("azure")
KEY = base64.b64encode(b"made-up").decode()
NOT_FOUND = Reply({"error": {"code": "ResourceNotFound", "message": "not found"}}, 404)

# What every POST gets, which suits the actions that list keys or check a name.
KEYS: Json = {
    "nameAvailable": True,
    "keys": [{"keyName": f"key{n}", "value": KEY, "permissions": "Full"} for n in (1, 2)],
    "primaryKey": KEY,
    "secondaryKey": KEY,
    "username": "made-up",
    "passwords": [],
    "kubeconfigs": [],
    "properties": {},
}

# Azure takes these in any case, and returns them in this one.
SPELLINGS = {word.lower(): word for word in ("Static", "Dynamic", "Tcp", "Udp", "VnetLocal")}

# The children named `default` or `current` exist with their parent, but for these.
MADE_ON_REQUEST = ("patchschedules", "managementpolicies", "maintenanceconfigurations")
# A web app has one of these for FTP and one for its deployment site.
LOGINS = "basicpublishingcredentialspolicies"


class Azure:
    def __init__(self) -> None:
        self.stored: dict[str, Json] = {}

    def answer(self, request: Request) -> Reply:
        if request.host.startswith("login."):
            return Reply(_token())
        if request.host.startswith("graph."):
            return Reply(
                {"value": [{"objectId": PRINCIPAL, "id": PRINCIPAL, "objectType": "ServicePrincipal"}]}
            )
        if request.host.endswith(".core.windows.net"):
            return self._storage(request)
        if request.host.endswith(".vault.azure.net"):
            return self._vault(request)
        path = re.sub("(?i)/resourcegroups/", "/resourceGroups/", re.sub("/+", "/", request.path)).rstrip("/")
        match request.method:
            case "PUT" | "PATCH":
                return self._write(request, path.replace("/dnsZones/", "/dnszones/"))
            case "POST" if path.endswith("/list"):
                return Reply(self.stored.get(path.lower().removesuffix("/list"), {"properties": {}}))
            case "POST" if path.endswith("/getFullUrl"):
                subscription = self.stored[path.lower().removesuffix("/getfullurl")]
                return Reply(subscription["properties"]["destination"]["properties"])
            case "POST":
                return Reply(KEYS)
            case "DELETE":
                self.stored.pop(path.lower(), None)
                return Reply({})
        return self._read(request, path)

    def _write(self, request: Request, path: str) -> Reply:
        body = without_nulls(request.body)
        if request.method == "PATCH":
            body = patched(self.stored.get(path.lower(), {}), body)
        item = self.stored[path.lower()] = _completed(body, path)
        if _kind(path) == "sites" and (settings := item["properties"].get("siteConfig")):
            self.stored[f"{path.lower()}/config/web"] = _completed(
                {"properties": settings}, f"{path}/config/web"
            )
        is_created = _kind(path) in ("roleassignments", "roledefinitions", "activedirectory")
        return Reply(item, 201 if is_created else 200)

    def _read(self, request: Request, path: str) -> Reply:
        key = path.lower()
        parent, kind, name = key.rsplit("/", 2)
        if key in self.stored:
            return Reply(_as_read(copy.deepcopy(self.stored[key]), kind))
        for group, children in self.stored.get(parent, {}).get("properties", {}).items():
            for child in children if group.lower() == kind else []:
                if child.get("name", "").lower() == name:
                    return Reply(child)
        is_singleton = name in ("default", "current") or kind in ("accessprofiles", "config", "soa", LOGINS)
        if is_singleton and kind not in MADE_ON_REQUEST and name != "backup":
            return Reply(_completed({}, path))
        if name == "roledefinitions" or kind == "roledefinitions":
            role = {"id": f"/providers/Microsoft.Authorization/roleDefinitions/{CLIENT}"}
            return Reply(role | {"properties": {"roleName": "Reader"}, "value": [role]})
        if key.count("/") % 2:
            return Reply({"value": self._listed(request, key), "DataVolumeCap": {"Cap": 100}})
        return (
            Reply({"subscriptionId": SUBSCRIPTION, "tenantId": TENANT})
            if kind == "subscriptions"
            else NOT_FOUND
        )

    def _listed(self, request: Request, collection: str) -> list[Json]:
        """The objects of one kind, in a subscription or under a parent."""
        wanted = re.search(r"resourceType eq '[^']*/(\w+)'", request.query.get("$filter", ""))
        scope, kind = collection.rsplit("/", 1)
        kind, scope = (wanted[1].lower() if wanted else kind), scope.split("/providers/")[0]
        is_child = collection.count("/") > 7
        found = ((path, item) for path, item in self.stored.items() if _kind(path) == kind)
        return [
            _as_read(item, kind) for path, item in found if path.startswith(collection if is_child else scope)
        ]

    def _storage(self, request: Request) -> Reply:
        """Containers, queues, shares and blobs, of which only the headers are kept."""
        key, is_setting = request.host + request.path, "comp" in request.query
        if request.query.get("restype") == "service":
            if request.method == "PUT":
                self.stored[key] = {"settings": request.text}
                return Reply("", 202)
            return Reply(self.stored.get(key, {}).get("settings", "<StorageServiceProperties/>"))
        if request.method == "PUT":
            kept = {k: v for k, v in request.headers.items() if re.match("x-ms-(meta|blob|share)", k)}
            self.stored[key] = self.stored.get(key, {}) | kept
            return Reply("", 200 if is_setting else 201)
        if key not in self.stored:
            return Reply("<Error/>", 404)
        return Reply("<SignedIdentifiers/>" * (request.query.get("comp") == "acl"), headers=self.stored[key])

    def _vault(self, request: Request) -> Reply:
        kind, name, *_ = [*request.path.strip("/").split("/"), ""]
        key = f"https://{request.host}/{kind}/{name}"
        if request.method == "PUT":
            self.stored[key] = fill(
                request.body, {"id": f"{key}/{'1' * 32}", "attributes": {"enabled": True}}
            )
        return Reply(self.stored[key]) if key in self.stored else NOT_FOUND if kind else Reply({})


def _kind(path: str) -> str:
    return path.lower().split("/")[-2]


def _completed(item: Json, path: str) -> Json:
    """What Azure makes of a body: it gains an id and the service's values, and loses its secrets."""
    kind = _kind(path)
    item.update(id=path, name=path.split("/")[-1])
    properties = fill(item, VALUES.get(kind, {})).setdefault("properties", {})
    if kind == "config" and item["name"] != "web":
        return item
    properties["provisioningState"] = "Succeeded"
    for key, value in properties.items():
        if key.endswith("AllocationMethod") or key == "nextHopType" or (key, kind) == ("protocol", "probes"):
            properties[key] = SPELLINGS.get(str(value).lower(), value)
        for child in value if isinstance(value, list) else []:
            if (
                isinstance(child, dict)
                and "name" in child
                and ("properties" in child or key.endswith("sPools"))
            ):
                _completed(child, f"{path}/{key}/{child['name']}")
    for secret in ("customData", "adminPassword"):
        properties.get("osProfile", {}).pop(secret, None)
    if "identity" in item:
        fill(item["identity"], {"principalId": PRINCIPAL, "tenantId": TENANT})
    if kind == "storageaccounts":
        item["sku"]["tier"] = item["sku"]["name"].split("_")[0]
        services = ("blob", "queue", "file", "table")
        properties["primaryEndpoints"] = {
            s: f"https://{item['name']}.{s}.core.windows.net/" for s in services
        }
    if kind == "vaults":
        properties["vaultUri"] = f"https://{item['name']}.vault.azure.net/"
    if kind == "roleassignments":
        properties["scope"] = path.rsplit("/providers/", 1)[0]
    return item


def _as_read(item: Json, kind: str) -> Json:
    """Later API versions give a rule's one pool in a list too."""
    for rule in item["properties"].get("loadBalancingRules", []) if kind == "loadbalancers" else []:
        if pool := rule["properties"].get("backendAddressPool"):
            rule["properties"]["backendAddressPools"] = [pool]
    return item


def _token() -> Json:
    """An unsigned token. The provider reads its own object id from the claims."""
    parts = ({"alg": "none"}, {"oid": PRINCIPAL, "tid": TENANT, "appid": CLIENT})
    encoded = (base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in parts)
    return {
        "access_token": ".".join([*encoded, "x"]),
        "token_type": "Bearer",
        "expires_in": "3600",
        "expires_on": str(int(time.time()) + 3600),
    }
