"""Cases become HTML, which needs no script, no server and no network."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from kuromasu import __version__
from kuromasu.messages import say
from kuromasu.options import Options
from kuromasu.report.case import STAGES, STANDINGS, Case, Summary
from kuromasu.report.sheet import FLAGS
from kuromasu.report.study import Study
from kuromasu.report.totals import Totals
from kuromasu.source import Source

GENERATOR = "kuromasu debug"  # marks a page as ours to overwrite


def case_page(case: Case, lang: str, *, overview: str | None = None) -> bytes:
    return _render("case.html", lang, case=case, overview=overview, linked=True)


def overview_page(summaries: Sequence[Summary], totals: Totals, lang: str) -> bytes:
    worst_first = sorted(summaries, key=lambda summary: STANDINGS.index(summary.standing))
    return _render("overview.html", lang, summaries=worst_first, totals=totals)


def in_one_file(source: Source, options: Options, reword: Callable[[str], str]) -> bytes:
    """The report on one input with its images inside, so that nothing is written to disk."""
    case = Study(source.name, lambda: source, options, _data_address).run()
    return _render("case.html", options.lang, case=case, overview=None, linked=False, reword=reword)


def _data_address(name: str, data: bytes) -> str:
    return f"data:image/{'png' if name.endswith('.png') else 'jpeg'};base64,{b64encode(data).decode()}"


def _render(template: str, lang: str, reword: Callable[[str], str] = str, **values: object) -> bytes:
    page = _environment().get_template(template).render(lang=lang, say=partial(say, lang), reword=reword, **values)
    return page.encode(errors="backslashreplace")  # a file's name need not be valid Unicode


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(STAGES=STAGES, FLAGS=FLAGS, generator=f"{GENERATOR} {__version__}")
    return environment
