import re
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

import kuromasu
from kuromasu.messages import LANGUAGES, ON_PAGE, Message, catalogue, paragraph, word
from kuromasu.present.describe import in_brief
from kuromasu.web.jobs.view import apart_from_reminders

each_language = pytest.mark.parametrize("lang", LANGUAGES)


def blanks(template):
    return {name: spec for _, name, spec, _ in Formatter().parse(template) if name}


@each_language
def test_no_verdict_on_the_page_names_an_option(lang):
    keys = [key for key in catalogue(lang) if key.startswith(("verdict.", "detail.", "coach.", "fault."))]
    naming = [key for key in keys if " --" in catalogue(lang)[key]]
    assert naming
    for key in naming:
        values = {name: 2.5 if spec else "r1c1, r2c2" for name, spec in blanks(catalogue(lang)[key]).items()}
        stand_in = catalogue(lang)[ON_PAGE + key].format(**values)
        worded = word(paragraph("Before.", Message(key, **values), "After."), lang, on_page=True)
        assert worded == " ".join(f"Before. {stand_in} After.".split()) and " --" not in worded


def test_the_reminders_are_kept_apart():
    message, reminders = apart_from_reminders(kuromasu.check("4 # #\n. . 2").text)
    assert "share a side" in word(message, "en") and "Remember" not in word(message, "en")
    assert "coach.reminder.touching" in [reminder.key for reminder in reminders]


def test_every_word_that_the_page_asks_for_exists():
    sources = [path for path in Path(files("kuromasu.web"), "static").rglob("*") if path.suffix in (".js", ".html")]
    pattern = r'(?:say\(|data-say=|data-say-label=)"([^"]+)"'
    keys = {f"page.{key}" for path in sources for key in re.findall(pattern, path.read_text(encoding="utf-8"))}
    assert len(keys) > 40 and keys <= catalogue("en").keys()


@pytest.mark.parametrize(
    ("command", "given", "action"),
    [
        (kuromasu.solve, "misprint.png", "One clue may be wrong"),
        (kuromasu.solve, "cut-off.png", "Is this all of the grid"),
        (kuromasu.read, "cut-off.png", "take it again"),
        (kuromasu.check, "4 # #\n. . 2", "To see where"),
        (kuromasu.hint, "4 # #\n. . 2", "put that right first"),
    ],
)
def test_the_terminal_begins_with_the_two_sentences_of_the_page(samples, command, given, action):
    result = command(samples / given if given.endswith(".png") else given)
    first, second, *_ = re.split(r"(?<=[.?]) ", result.message)
    assert action in second
    assert [word(part, "en") for part in in_brief(result.text)[:2]] == [first, second]
