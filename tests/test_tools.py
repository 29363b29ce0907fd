"""scripts/tools.sh, on a stand-in for a new Mac: Homebrew, no apt, and the system's old Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[1] / "scripts/tools.sh"
PROGRAMS = {
    "bin/python3": "exit 1",
    "bin/brew": f'{shutil.which("cp")} "cellar/$2"/* bin',
    "cellar/python@3.13/python3.13": '[ "$1" != -m ] || : > "$3"',
}


@pytest.mark.skipif(os.name == "nt", reason="it is a shell script")
def test_one_run_installs_python_and_uses_it(here):
    for name, script in PROGRAMS.items():
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(f"#!/bin/sh\n{script}\n")
        (here / name).chmod(0o755)
    subprocess.run(["/bin/sh", TOOLS, "venv"], env={"PATH": str(here / "bin")}, check=True)
    assert Path(".venv").exists()
