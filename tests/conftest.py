import json
import os
import shutil
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from hypothesis import settings

from kuromasu.cli import program

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

# A background job ignores these, and so would our children.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(getattr(signal, "SIGHUP", signal.SIGTERM), signal.SIG_DFL)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Done:
    code: int
    out: str
    err: str

    @property
    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def english(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(scope="session")
def samples() -> Path:
    return ROOT / "samples"


@pytest.fixture(scope="session")
def label(samples: Path) -> Callable[[str], dict[str, Any]]:
    """The first puzzle in a sample's label."""
    return lambda name: json.loads((samples / name).with_suffix(".json").read_text(encoding="utf-8"))["puzzles"][0]


@pytest.fixture
def here(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def shot(here: Path, samples: Path) -> Path:
    """A screenshot that is quick to solve, in the current folder. Its label is that of range-dark.png."""
    return Path(shutil.copy(samples / "range-dark.png", "shot.png"))


@pytest.fixture
def command(here: Path, capsys: pytest.CaptureFixture[str]) -> Callable[..., Done]:
    """Runs `kuromasu` in this process, in an empty folder."""

    def run(*words: object) -> Done:
        try:
            code = program.run([str(word) for word in words])
        except SystemExit as stop:
            code = int(stop.code or 0)
        return Done(code, *capsys.readouterr())

    return run
