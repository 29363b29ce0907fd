import tomllib
from pathlib import Path
from string import Formatter

import pytest

from kuromasu import messages
from kuromasu.messages import LANGUAGES, Capitalised, Message, catalogue, listed, locale_language, paragraph, word
from vision.evidence import Style
from vision.reading import Rejection


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_the_languages_have_the_same_messages_with_the_same_blanks():
    assert LANGUAGES == ("en", "it")
    italian, english = ({key: blanks(text) for key, text in catalogue(lang).items()} for lang in ("it", "en"))
    # English names cells, as r7c1, and Italian spells out their rows and columns.
    assert (italian.pop("coach.places"), english.pop("coach.places")) == ({"spelt"}, {"names"})
    assert italian == english


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_key_stands_once_and_in_a_file_of_its_area(lang):
    files = (Path(messages.__file__).parent / lang).glob("*.toml")
    keys = [(key, file.name) for file in files for key in tomllib.loads(file.read_text("utf-8"))]
    assert len(keys) == len(catalogue(lang)) > 0
    assert [(key, name) for key, name in keys if key.split(".")[0] != name.split(".")[0]] == []


def test_every_style_of_mark_has_a_name():
    assert {f"style.{style}" for style in Style} <= catalogue("en").keys()


def test_every_rejection_of_a_grid_has_a_sentence():
    assert {f"report.lost.{why}" for why in Rejection} <= catalogue("en").keys()


def test_one_message_is_worded_in_either_language_down_to_its_values():
    clue = Message("coach.clue", number="4", cell="r1c1")
    text = paragraph(Capitalised(clue), Message("detail.cut-off", sides=listed([Message("side.top")])))
    assert word(text, "en").startswith("The 4 at r1c1 The grid may go on past the picture's edge (top)")
    assert word(text, "it").startswith("Il 4 in r1c1 La griglia") and "(in alto)" in word(text, "it")


def test_a_value_is_never_taken_for_a_template_or_a_message():
    name = "{name} To see where, use check --show."
    assert name in word(Message("error.missing", name=name), "en", on_page=True)


@pytest.mark.parametrize(
    ("environment", "lang"),
    [
        ({"LANG": "it_IT.UTF-8"}, "it"),
        ({"LANG": "it_IT.UTF-8", "LC_ALL": "C", "LANGUAGE": "it"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "it_CH"}, "it"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:it:en"}, "it"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, environment, lang):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert locale_language() == lang
