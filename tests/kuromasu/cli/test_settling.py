"""What is given, and what is withheld, for a reading that is not settled."""

from dataclasses import replace

import pytest

import kuromasu
from kuromasu.cli.settling import settling_command
from kuromasu.options import Options
from kuromasu.pipeline import pages
from kuromasu.trust.verdict import Doubt


def test_convert_gives_nothing_after_a_time_out(command, shot):
    done = command("convert", shot, "--to", "puzzlink", "--timeout", "1e-9")
    assert (done.code, done.out) == (1, "") and "not converted" in done.err


@pytest.mark.parametrize("doubted", [False, True])
def test_convert_gives_a_misprint_only_if_no_clue_is_in_doubt(command, samples, monkeypatch, doubted):
    weighed = pages.verdict_on
    doubts = (Doubt((0, 0), ("4", "9")),) * doubted
    monkeypatch.setattr(pages, "verdict_on", lambda *given: replace(weighed(*given), doubts=doubts))
    (record,) = command("convert", samples / "misprint.png", "--to", "range", "--json").records
    assert (record["status"], "converted" in record) == (("uncertain", False) if doubted else ("read", True))
    assert ("--set r1c1=4" in record["message"]) == doubted


def test_an_illegible_cell_gets_a_blank_that_cannot_be_run(command, shot):
    result = kuromasu.read(shot)
    doubts = (Doubt((0, 0), ("10", "16")), Doubt((0, 1), (".", "?")), Doubt((0, 2), ("6", "?", ".")))
    result = replace(result, verdict=replace(result.verdict, doubts=doubts))
    _, line = settling_command(result, "solve", Options(), None, alone=True)
    assert line == "kuromasu solve shot.png --set r1c1=10 --set r1c2=N --set r1c3=N" and not result.settled
    done = command(*line.split()[1:])
    assert done.code == 2 and "Replace N" in done.err
