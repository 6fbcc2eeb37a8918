"""The stand-in for whichever service a configuration manages."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judge import cluster, mock
from judge.echo import server


@dataclass(frozen=True)
class Aws:
    url: str
    log: Path

    def writes(self) -> list[str]:
        return self.log.read_text().splitlines()


Cloud = Aws | cluster.Cluster | server.Cloud


def install(trees: set[Path]) -> None:
    mock.install()
    if any(map(cluster.is_needed_by, trees)):
        cluster.install()


@contextmanager
def empty(tree: Path) -> Iterator[Cloud]:
    if server.is_needed_by(tree):
        with server.serving() as echo:
            yield echo
    elif cluster.is_needed_by(tree):
        with cluster.running() as kubernetes:
            yield kubernetes
    else:
        with tempfile.NamedTemporaryFile() as log, mock.running(Path(log.name)) as url:
            yield Aws(url, Path(log.name))
