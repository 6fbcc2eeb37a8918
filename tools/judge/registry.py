"""A module registry on loopback that offers one module, packed as the public registry packed them."""

import io
import json
import subprocess
import tarfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from judge import isolation

VERSION = "1.2.0"


@contextmanager
def serving(module: Path, settings: Path) -> Iterator[dict[str, str]]:
    """Write Terraform's `settings`, and give the environment in which 0.11 asks this registry."""
    if not isolation.is_isolated():
        raise SystemExit("the registry runs only after isolation.leave_the_network()")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", dereference=True) as tar:
        tar.add(module, "team-library-0a1b2c3", filter=lambda file: None if ".git" in file.name else file)
    versions = json.dumps({"modules": [{"versions": [{"version": VERSION}]}]}).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("X-Terraform-Get", f"{url}/archive//*?archive=tar.gz")
            self.end_headers()
            self.wfile.write(archive.getvalue() if self.path.startswith("/archive") else versions)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        settings.write_text(
            f'host "registry.terraform.io" {{\nservices = {{ "modules.v1" = "{url}/" }}\n}}\n'
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield {"TERRAFORM_CONFIG": str(settings)}
        finally:
            server.shutdown()
