"""A report that the release 1cd9229 wrote is still known by its receipts."""

import shutil
from pathlib import Path

import pytest

# Made with that release by `kuromasu debug first.txt second.txt -o out`. It holds the inputs too.
RECEIPTS_1 = Path(__file__).with_name("report-receipts-1.zip")


@pytest.fixture
def old_report(here):
    shutil.unpack_archive(RECEIPTS_1)
    Path("first.txt").write_text("3 .\n. 2\n")
    return {path: path.read_bytes() for path in Path("out").rglob("*.*") if path.is_file()}


def test_the_files_of_an_old_report_are_replaced_in_place(command, old_report):
    command("debug", "first.txt", "second.txt", "-o", "out", "--jobs", 1)
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == ["first", "index.html", "second", "summary.json"]
    for name in ("index.html", "first/index.html", "first/8-result.png"):
        assert Path("out", name).read_bytes() != old_report[Path("out", name)]


def test_a_file_that_the_user_edited_in_an_old_report_stays(command, old_report):
    Path("out/first/index.html").write_text("My notes")
    command("debug", "first.txt", "second.txt", "-o", "out", "--jobs", 1)
    assert Path("out/first/index.html").read_text() == "My notes"
    assert Path("out/first-2/index.html").exists() and not Path("out/second-2").exists()
