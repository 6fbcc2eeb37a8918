"""Build the wheel and the archive for this system, and try both. See README.md."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

from package import trial

PROJECT = Path(__file__).resolve().parents[2]
MATURIN = "maturin==1.17.3"
COMPLETIONS = {
    "bash": "tflift.bash",
    "elvish": "tflift.elv",
    "fish": "tflift.fish",
    "powershell": "_tflift.ps1",
    "zsh": "_tflift",
}


def build_wheel(target: str, profile: str, work: Path) -> Path:
    """The binary carries its C library on Linux and Windows, so one build serves both packages."""
    tools = trial.python_environment(work / "tools", MATURIN)
    command = [str(tools / "maturin"), "build", "--locked", "--profile", profile, "--target", target]
    command += ["--compatibility", "manylinux2014"] * ("linux" in target)
    flags = {} if "apple" in target else {"RUSTFLAGS": "-C target-feature=+crt-static"}
    subprocess.run([*command, "--out", work / "wheel"], cwd=PROJECT, env=os.environ | flags, check=True)
    return next((work / "wheel").glob("*.whl"))


def build_archive(wheel: Path, target: str, work: Path) -> Path:
    version = tomllib.loads((PROJECT / "Cargo.toml").read_text())["package"]["version"]
    folder = work / f"tflift-{version}-{target}"
    (folder / "completions").mkdir(parents=True)
    binary = folder / trial.PROGRAM
    with zipfile.ZipFile(wheel) as packed:
        binary.write_bytes(packed.read(f"tflift-{version}.data/scripts/{trial.PROGRAM}"))
    binary.chmod(0o755)
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(subprocess.check_output([binary, "--completions", shell]))
    (folder / "tflift.1").write_bytes(subprocess.check_output([binary, "--man-page"]))
    for name in ("CHANGELOG.md", "LICENSE", "README.md"):
        shutil.copy(PROJECT / name, folder)
    form = "zip" if "windows" in target else "gztar"
    return Path(shutil.make_archive(str(folder), form, work, folder.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PROJECT / "dist")
    parser.add_argument("--profile", default="dist", help="release builds sooner, and runs slower")
    args = parser.parse_args()
    target = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(target, args.profile, Path(scratch))
        archive = build_archive(wheel, target, Path(scratch))
        if problem := trial.problem(wheel, archive, PROJECT / "testdata/example"):
            sys.exit(f"error: {problem}")
        args.out.mkdir(parents=True, exist_ok=True)
        for file in (wheel, archive):
            checksum = hashlib.sha256(file.read_bytes()).hexdigest()
            (args.out / f"{file.name}.sha256").write_bytes(f"{checksum}  {file.name}\n".encode())
            print(shutil.copy(file, args.out))
