"""Builds the trees that are timed."""

import os
import shutil
from pathlib import Path

from benchmark.synthetic import LINK
from judge.trees import SOURCES


def terraform_files(tree: Path) -> list[Path]:
    found = (path for path in tree.rglob("*") if path.name.endswith(SOURCES) and path.is_file())
    return sorted(path for path in found if not {".git", ".terraform"} & set(path.relative_to(tree).parts))


def multiply(corpus: Path, out: Path, times: int) -> list[Path]:
    """Copies the corpus's Terraform files that many times, and returns the repositories made."""
    first = out / "0"
    for file in terraform_files(corpus):
        copy = first / file.relative_to(corpus)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    # Real copies: a migrator may well notice that hard links are one file, and do less.
    for number in range(1, times):
        shutil.copytree(first, out / str(number))
    return sorted(path for path in out.glob("*/*") if path.is_dir())


def write(files: dict[str, str], out: Path) -> None:
    for name, text in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        if text.startswith(LINK):
            (out / name).symlink_to(text.removeprefix(LINK))
        else:
            (out / name).write_text(text)


def sample(corpus: Path, count: int) -> list[Path]:
    """Modules at even steps through those that the manifest lists as working on 0.11."""
    listings = sorted(corpus.rglob(".judged"))
    modules = [
        Path(os.path.normpath(f.parent / line)) for f in listings for line in f.read_text().splitlines()
    ]
    if not modules:
        raise SystemExit(f"{corpus} lists no modules; unpack it with `judge extract`")
    count = min(count, len(modules))
    return [modules[step * len(modules) // count].relative_to(corpus) for step in range(count)]
