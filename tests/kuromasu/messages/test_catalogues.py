from string import Formatter

import pytest

from kuromasu.messages import LANGUAGES, en, it, locale_language
from vision.reading import Style


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_the_languages_have_the_same_messages_with_the_same_blanks():
    assert LANGUAGES == ("en", "it")
    assert {key: blanks(text) for key, text in it.MESSAGES.items()} == {
        key: blanks(text) for key, text in en.MESSAGES.items()
    }


def test_every_style_of_mark_has_a_name():
    assert {f"style.{style}" for style in Style if style != Style.NONE} <= en.MESSAGES.keys()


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
