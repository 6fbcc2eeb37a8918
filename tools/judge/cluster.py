"""A Kubernetes API server on loopback, with no controller and no node: it stores objects and runs nothing."""

import json
import socket
import ssl
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge import isolation, toolchain

HOME = toolchain.HOME / "cluster"
PACKAGES = ["kubernetes-server=1.34.3", "etcd=3.4.16"]
TOKEN = "made-up"
AUDIT = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "users": ["judge"], "verbs": ["create", "update", "patch", "delete"]}],
}


@dataclass(frozen=True)
class Cluster:
    log: Path

    def writes(self) -> list[str]:
        events = map(json.loads, self.log.read_text().splitlines())
        return [f"{event['verb']} {event['requestURI']}" for event in events]


def install() -> None:
    toolchain.install_once(HOME, repr(PACKAGES), lambda: toolchain.conda(HOME, PACKAGES))


def is_needed_by(tree: Path) -> bool:
    texts = (file.read_text() for file in tree.rglob("*.tf") if file.is_file())
    return any('resource "kubernetes_' in text or 'resource "helm_' in text for text in texts)


@contextmanager
def running() -> Iterator[Cluster]:
    """An empty cluster, which the Terraform runs of this thread use meanwhile."""
    isolation.start_loopback()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        folder, store, peers, port = Path(scratch), _free_url(), _free_url(), _free_url().rpartition(":")[2]
        subprocess.run(
            ["openssl", "genrsa", "-out", "accounts.key"], cwd=folder, check=True, capture_output=True
        )
        (folder / "tokens.csv").write_text(f"{TOKEN},judge,1,system:masters\n")
        (folder / "audit.json").write_text(json.dumps(AUDIT))
        (folder / "audit.log").touch()
        for command in (
            f"etcd --listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls={peers}",
            f"kube-apiserver --etcd-servers={store} --bind-address=127.0.0.1 --secure-port={port} "
            "--cert-dir=. "
            "--advertise-address=127.0.0.1 --endpoint-reconciler-type=none --token-auth-file=tokens.csv "
            "--service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key "
            "--service-account-issuer=judge --disable-admission-plugins=ServiceAccount "
            "--audit-policy-file=audit.json --audit-log-path=audit.log",
        ):
            program, *options = command.split()
            with open(folder / f"{program}.out", "w") as said:
                server = subprocess.Popen(
                    [HOME / "bin" / program, *options], cwd=folder, stdout=said, stderr=said
                )
            servers.callback(server.wait)
            servers.callback(server.kill)
        url = f"https://127.0.0.1:{port}"
        while not _is_ready(url, folder / "apiserver.crt"):
            if server.poll() is not None:
                raise SystemExit(
                    f"the API server did not start: {(folder / f'{program}.out').read_text()[-400:]}"
                )
            time.sleep(0.5)
        settings = {
            "clusters": [{"name": "a", "cluster": {"server": url, "certificate-authority": "apiserver.crt"}}],
            "users": [{"name": "a", "user": {"token": TOKEN}}],
            "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
            "current-context": "a",
        }
        (folder / "config").write_text(json.dumps(settings))
        with toolchain.environment({"KUBE_CONFIG_PATH": str(folder / "config")}):
            yield Cluster(folder / "audit.log")


def _free_url() -> str:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


def _is_ready(url: str, certificate: Path) -> bool:
    request = urllib.request.Request(f"{url}/readyz", headers={"Authorization": f"Bearer {TOKEN}"})
    with suppress(OSError):
        trust = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
        urllib.request.build_opener(urllib.request.ProxyHandler({}), trust).open(request, timeout=10).close()
        return True
    return False
