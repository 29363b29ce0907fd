"""The examples in README.md and docs/ run, each page's in order, in a new folder that holds samples/.

| block | what is asked of it |
|---|---|
| `console` | Each `$ ` line is run by the shell, and prints what follows it. `...` stands for anything. |
| `sh` | Each line that calls `kuromasu` runs without an error (exit code 2), but for `serve` and `--clipboard`. |
| `pycon` | It passes as a doctest. |
| `python` | It runs. |

`<!-- file: NAME -->` on the line before a block saves it under that name. `<!-- not run -->` skips it.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "samples/README.md"]
BLOCK = re.compile(r"^(?:<!-- (?P<note>[^\n]*) -->\n+)?```(?P<kind>\w*)\n(?P<code>.*?)^```$", re.M | re.S)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))


def shell(line):
    line = line.replace(".venv/bin/", "")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(line, shell=True, env=env, encoding="utf-8", timeout=120, **streams)


def check_console(code, names):
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
        printed = shell(line).stdout
        assert doctest.OutputChecker().check_output(expected, printed, LOOSELY), f"$ {line}\n{printed}"


def check_sh(code, names):
    for line in code.replace("\\\n", " ").splitlines():
        if re.search(r"(^|\| *)(\.venv/bin/)?(python -m )?kuromasu (?!serve)", line) and "--clipboard" not in line:
            done = shell(line)
            assert done.returncode in (0, 1) and "Traceback" not in done.stdout, f"{line}\n{done.stdout}"


def check_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


CHECKS = {"console": check_console, "sh": check_sh, "bash": check_sh, "pycon": check_pycon, "python": exec}


@each_page
def test_examples_run(page, here, samples):
    shutil.copytree(samples, "samples")
    names = {}
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        note = block["note"] or ""
        if note.startswith("file: "):
            Path(note.removeprefix("file: ")).write_text(block["code"], encoding="utf-8")
        elif note != "not run" and block["kind"] in CHECKS:
            CHECKS[block["kind"]](block["code"], names)


def headings(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@each_page
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r'(?:\]\(|src=")([^)":#\s]+)(?:#[^)]*)?[)"]', text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    anchors = re.findall(r"\]\(([^)\":#\s]*)#([^)]+)\)", text)
    assert [pair for pair in anchors if pair[1] not in headings(page.parent / pair[0] if pair[0] else page)] == []
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.M)
    assert set(re.findall(r"(?:`|^|\$ )make ([a-z-]+)(?:`|$| +[#A-Z])", text, re.M)) <= set(targets)


def test_an_example_that_is_wrong_fails(here):
    with pytest.raises(AssertionError):
        check_console("$ kuromasu --version\nkuromasu 0.0.0\n", {})
    with pytest.raises(AssertionError):
        check_sh("kuromasu solve absent.jpg\n", {})
    with pytest.raises(AssertionError):
        check_pycon(">>> 1 + 1\n3\n", {})


def test_the_examples_are_found():
    kinds = [block["kind"] for page in ROOT.glob("docs/*.md") for block in BLOCK.finditer(page.read_text("utf-8"))]
    assert min(map(kinds.count, ("console", "sh", "pycon"))) >= 3
