"""Italian on the command line: the help, the parser's errors and the system's."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from kuromasu.cli.parser import COMMANDS, OWN_MODULES, parse
from kuromasu.messages import LANGUAGES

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


@pytest.mark.parametrize("words", ["p", "p.txt", "3x2:4d2", "--json p", "--lang it p --json", "-o a.png p", "-- p"])
def test_solve_may_be_left_out(command, words):
    for name in ("p", "p.txt"):
        Path(name).write_text("4 . .\n. . 2\n")
    done = command(*words.split())
    assert done.code == 0 and "2 x 3" in done.out


def test_a_misspelt_command_is_not_taken_for_a_file_nor_a_missing_file_for_a_command(command):
    assert "invalid choice: 'slove'" in command("slove", "a.jpg").err
    assert "no file or folder named a.jpg" in command("a.jpg").err


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("verb", [*COMMANDS, *OWN_MODULES])
def test_each_help_has_exit_codes_and_examples_that_parse(command, verb, lang):
    text = command(verb, "--help", "--lang", lang).out
    examples = re.findall(rf"^  kuromasu ({verb} [^|\n]*)", text, re.M)
    assert examples and all(parse(example.split(), lang).command == verb for example in examples)
    assert re.search(r"^  0  .*^  2  .*^  130 ", text, re.M | re.S)


@pytest.mark.parametrize(
    ("line", "offered"),
    [("kuromasu wal", "walkthrough"), ("kuromasu hint --vi", "--view"), ("kuromasu solve --view st", "straight")],
)
def test_bash_completes_commands_options_and_their_values(command, line, offered):
    words = line.split()
    script = (
        f"{command('completion', 'bash').out}\n"
        f"kuromasu() {{ '{sys.executable}' -m kuromasu \"$@\"; }}\n"
        f"COMP_LINE='{line}' COMP_POINT={len(line)} COMP_TYPE=9\n"
        f"$(complete -p kuromasu | grep -o '_python_argcomplete[a-z_]*') kuromasu {words[-1]} {words[-2]}\n"
        'echo "${COMPREPLY[@]}"'
    )
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.split() == [offered]


@pytest.mark.parametrize("words", [["--\x1b[2J"], ["solve", "3x2:4d2", "--\x1b[2J"], ["solve", "--p=\x1b[2J"]])
def test_a_control_character_in_a_wrong_option_is_spelt_out(command, words):
    done = command(*words)
    assert done.code == 2 and "\x1b" not in done.err and "\\x1b[2J" in done.err
