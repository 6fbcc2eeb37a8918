"""Runs a command several times and keeps the medians."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge import toolchain

Command = Sequence[str | Path]

# A child's peak memory starts at its parent's, so a small launcher has to stand between it and Python.
TIME = "/usr/bin/time"


@dataclass(frozen=True)
class Cost:
    wall: float  # seconds
    cpu: float
    memory: int  # peak resident bytes

    def __add__(self, then: "Cost") -> "Cost":
        return Cost(self.wall + then.wall, self.cpu + then.cpu, max(self.memory, then.memory))


def once(command: Command, folder: Path | None = None, accept: Sequence[int] = (0,)) -> Cost:
    with tempfile.NamedTemporaryFile() as peak, tempfile.TemporaryFile() as said:
        start = time.perf_counter()
        process = subprocess.Popen(
            [TIME, "--quiet", "--format=%M", f"--output={peak.name}", *command],
            cwd=folder,
            env=toolchain.ENV,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=said,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in accept:
            said.seek(0)
            tail = said.read()[-2000:].decode(errors="replace")
            raise SystemExit(
                f"{tail}\n{command[0]} exited with {process.returncode}, so its time means nothing"
            )
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) * 1024)


def median(run: Callable[[], Cost], runs: int) -> Cost:
    costs = [run() for _ in range(runs)]
    return Cost(
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        statistics.median_high(cost.memory for cost in costs),
    )


def repeated(command: Command, runs: int, accept: Sequence[int] = (0,)) -> Cost:
    """The first run only fills the page cache."""
    once(command, accept=accept)
    return median(lambda: once(command, accept=accept), runs)
