"""Even `validate` can dial out (a remote-state backend does), so Terraform gets a network of its own."""

import functools
import os
import subprocess
import sys


def is_isolated() -> bool:
    return "JUDGE_ISOLATED" in os.environ


def leave_the_network() -> None:
    """Start this program again in a network namespace that has no interface but loopback.

    It gets mounts of its own too, so that the mock can have its own /etc/hosts.
    """
    if not is_isolated():
        command = ["unshare", "--net", "--mount", "--map-root-user", sys.executable, *sys.argv]
        os.execvpe(command[0], command, os.environ | {"JUDGE_ISOLATED": "1"})


@functools.cache
def start_loopback() -> None:
    """For a mock, which may run only where nothing else can be reached."""
    if not is_isolated():
        raise SystemExit("a mock runs only after isolation.leave_the_network()")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
