"""Serves the echo as an HTTPS proxy on loopback, so that a provider block needs no setting for it.

The proxy answers every request itself and forwards none. Each one has a store of its own.
"""

import functools
import json
import re
import ssl
import subprocess
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from judge import isolation, toolchain
from judge.echo import azure, google
from judge.echo.messages import Reply, Request

NAMES = [
    *("*.googleapis.com", "login.microsoftonline.com", "graph.windows.net", "graph.microsoft.com"),
    *("management.azure.com", "*.vault.azure.net"),
    *(f"*.{service}.core.windows.net" for service in ("blob", "file", "queue", "table")),
]

_preparing = threading.Lock()


class Cloud(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.azure, self.google = azure.Azure(), google.Google()
        self.log: list[tuple[Request, Reply]] = []
        self.lock = threading.Lock()

    def environment(self) -> dict[str, str]:
        """With these variables the providers find the echo, and look for no other credentials."""
        return azure.ENVIRONMENT | {
            "GOOGLE_OAUTH_ACCESS_TOKEN": "made-up",
            "HTTPS_PROXY": f"http://127.0.0.1:{self.server_port}",
            "SSL_CERT_FILE": f"{_certificate().name}/cert.pem",
        }

    def answer(self, request: Request) -> Reply:
        service = self.google if request.host.endswith(".googleapis.com") else self.azure
        with self.lock:
            try:
                reply = service.answer(request)
            except Exception:  # a provider would retry a dropped connection for minutes
                message = f"the echo cannot answer {request.path}: {traceback.format_exc(limit=-1)}"
                reply = Reply({"error": {"message": message}}, 400)
            self.log.append((request, reply))
            return reply

    def writes(self) -> list[str]:
        """Azure also takes a POST to read keys and settings."""
        requests = (request for request, _ in self.log if request.method in ("PUT", "PATCH", "DELETE"))
        return [f"{request.method} {request.path}" for request in requests]

    def handle_error(self, *_: object) -> None:
        """A provider that exits drops its connections."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Cloud

    def do_CONNECT(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.request = _tls().wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self) -> None:
        url, raw = urlsplit("/" + self.path.lstrip("/")), self._body()
        body = json.loads(raw) if raw.lstrip().startswith(b"{") else {}
        host, query = self.headers["Host"].split(":")[0], dict(parse_qsl(url.query))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.answer(
            Request(self.command, host, unquote(url.path), query, body, headers, raw.decode(errors="replace"))
        )
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        kind = "application/xml" if isinstance(reply.body, str) else "application/json"
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Type": kind, "Content-Length": str(len(data))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data * (self.command != "HEAD"))

    do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length") or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def log_message(self, *_: object) -> None:
        pass


def is_needed_by(tree: Path) -> bool:
    files = (file for file in tree.rglob("*.tf") if file.is_file())
    return any(re.search(rb'(?m)^resource\s+"(azurerm|google)_', file.read_bytes()) for file in files)


@contextmanager
def serving() -> Iterator[Cloud]:
    """An empty cloud, which the Terraform runs of this thread use meanwhile."""
    with _preparing:
        isolation.start_loopback()
        _tls()
    with Cloud() as cloud, toolchain.environment(cloud.environment()):
        threading.Thread(target=cloud.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield cloud
        finally:
            cloud.shutdown()


@functools.cache
def _certificate() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=echo -keyout key.pem -out cert.pem"
    names = "subjectAltName=" + ",".join(f"DNS:{name}" for name in NAMES)
    subprocess.run([*command.split(), "-addext", names], cwd=folder.name, check=True, capture_output=True)
    return folder


@functools.cache
def _tls() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(Path(_certificate().name, "cert.pem"), Path(_certificate().name, "key.pem"))
    return context
