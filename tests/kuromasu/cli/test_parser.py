"""Italian on the command line: the help, the parser's errors and the system's."""

import re
from pathlib import Path

import pytest

from kuromasu.cli.parser import COMMANDS, OWN_MODULES

ENGLISH = re.compile(r"\b(the|usage|options|arguments?|show this|default|error|invalid|expected|such)\b")


@pytest.mark.parametrize("verb", ["", *COMMANDS, *OWN_MODULES])
def test_the_help_is_wholly_in_either_language(command, verb):
    italian, english = (command("--lang", lang, *verb.split(), "--help") for lang in ("it", "en"))
    assert italian.out.startswith("uso: kuromasu") and not ENGLISH.search(italian.out.replace("standard error", ""))
    assert english.out.startswith("usage: kuromasu") and italian.code == english.code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "mancano questi argomenti: COMANDO"),
        ("risolvi", "scelta non valida"),
        ("solve p --tinta", "argomenti sconosciuti: --tinta"),
        ("solve p --timeout", "manca il valore"),
        ("solve p -o x --no-image", "non si può usare insieme"),
        ("solve p --json=1", "non accetta un valore"),
        ("solve p --p 1", "opzione ambigua"),
        ("convert p", "mancano questi argomenti: --to"),
        ("serve --port x", "valore non valido"),
        ("solve p -o p/a.png", "Non è una cartella"),
    ],
)
def test_errors_follow_the_locale(command, monkeypatch, words, cause):
    monkeypatch.setenv("LC_ALL", "it_IT.UTF-8")
    Path("p").write_text("4 . .\n. . 2\n")
    done = command(*words.split())
    assert done.code == 2 and cause in done.err and not ENGLISH.search(done.err)


@pytest.mark.parametrize("words", ["--lang it solve p", "--lang=it solve p", "--lang en solve p --lang it"])
def test_lang_may_stand_before_the_command(command, words):
    Path("p").write_text("4 . .\n. . 2\n")
    assert "Risolto: 2 x 3" in command(*words.split()).out


@pytest.mark.parametrize("words", ["--lang", "--lang solve p", "--lang fr solve p", "--la it solve"])
def test_a_bad_lang_is_a_usage_error(command, words):
    done = command(*words.split())
    assert done.code == 2 and "--lang" in done.err.splitlines()[-1]
