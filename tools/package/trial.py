"""Installs the wheel and the archive as a user would, outside the checkout and with no Rust on the PATH."""

import os
import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

PROGRAM = "tflift.exe" if os.name == "nt" else "tflift"


def python_environment(folder: Path, *pip_arguments: str) -> Path:
    """A new virtual environment with these packages. The result is the folder of its programs."""
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    subprocess.run([programs / "python", *install, *pip_arguments], check=True)
    return programs


def problem(wheel: Path, archive: Path, example: Path) -> str:
    """Why one of the two does not migrate the example, or nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        shutil.unpack_archive(archive, work / "unpacked")
        folders = {
            wheel: python_environment(work / "installed", "--no-index", str(wheel)),
            archive: next((work / "unpacked").iterdir()),
        }
        for file, programs in folders.items():
            tree = Path(shutil.copytree(example, work / f"example-{programs.name}"))
            command = [str(programs / PROGRAM), "--providers", "latest"]
            env = os.environ | {"PATH": str(programs)}
            runs = (subprocess.run([*command, mode], cwd=tree, env=env) for mode in ("--write", "--check"))
            statuses = [run.returncode for run in runs]
            if statuses != [0, 0] or not any("db_name" in own.read_text() for own in tree.glob("*.tf")):
                return f"{file.name} did not migrate the example (exit statuses {statuses})"
    return ""
