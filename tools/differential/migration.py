"""Has the migrator rewrite a generated module, in one run or in several."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from differential.outside import Outside
from judge import migrators

REMOTE = "git::https://example.com/pair.git"


@dataclass(frozen=True)
class Migrator:
    tool: str
    outside: Outside = Outside.NOTHING
    assume_nothing: bool = False

    def migrate(self, folder: Path, target: str) -> migrators.Run:
        """The last run, or the first that failed."""
        if self.outside != Outside.MODULES:
            return self._run(folder, target)
        # Both are migrated alone. The caller's run then finds `child` in place, and takes `pair` for remote.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            for called in sorted(file.parent for file in folder.glob("*/main.tf")):
                alone = Path(scratch, called.name, "module")
                alone.parent.mkdir()
                if (run := self._run(called.rename(alone), target)).failed:
                    return run
                if called.name == "child":
                    alone.rename(called)
            _replace(folder / "main.tf", "./pair", REMOTE)
            run = self._run(folder, target)
            _replace(folder / "main.tf", REMOTE, "./pair")
            for remote in Path(scratch).glob("pair/module"):
                remote.rename(folder / "pair")
            return run

    def _run(self, folder: Path, target: str) -> migrators.Run:
        return migrators.migrate(
            self.tool, folder, target, options=["--assume-nothing"] * self.assume_nothing
        )


def _replace(file: Path, source: str, other: str) -> None:
    pattern = rf'(?m)^(\s*source\s*= "){re.escape(source)}"'.encode()
    file.write_bytes(re.sub(pattern, rf'\g<1>{other}"'.encode(), file.read_bytes()))
