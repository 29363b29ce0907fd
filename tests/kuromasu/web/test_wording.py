import re
from importlib.resources import files
from string import Formatter

import pytest

from kuromasu.messages import LANGUAGES, catalogue, say
from kuromasu.web.wording import PREFIX, for_page

each_language = pytest.mark.parametrize("lang", LANGUAGES)


def blanks(template):
    return {name: spec for _, name, spec, _ in Formatter().parse(template) if name}


def test_the_languages_have_the_same_words_for_the_pages():
    english, italian = (
        {key: set(blanks(text)) for key, text in catalogue(lang).items() if not key.startswith("coach.")}
        for lang in LANGUAGES
    )
    assert english == italian


@each_language
def test_no_verdict_on_the_page_names_an_option(lang):
    keys = [key for key in catalogue(lang) if key.startswith(("verdict.", "detail.", "coach.", "fault."))]
    naming = [key for key in keys if " --" in catalogue(lang)[key]]
    assert naming
    for key in naming:
        values = {name: 2.5 if spec else "r1c1, r2c2" for name, spec in blanks(catalogue(lang)[key]).items()}
        stand_in = catalogue(lang)[PREFIX + key].format(**values)
        assert (
            for_page(f"Before. {say(lang, key, **values)} After.", lang).split() == f"Before. {stand_in} After.".split()
        )


def test_every_word_that_the_page_asks_for_exists():
    sources = [
        path for path in files("kuromasu.web").joinpath("static").iterdir() if path.name.endswith(("js", "html"))
    ]
    pattern = r'(?:say\(|data-say=|data-say-label=)"([^"]+)"'
    keys = {f"page.{key}" for path in sources for key in re.findall(pattern, path.read_text(encoding="utf-8"))}
    assert len(keys) > 40 and keys <= catalogue("en").keys()
