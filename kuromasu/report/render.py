"""Renders cases as HTML that needs no server and no network. Its one script is the editor of labels."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from kuromasu import __version__
from kuromasu.evaluate.compare import Change, Comparison
from kuromasu.evaluate.summary import STANDINGS, Summary
from kuromasu.evaluate.totals import Totals
from kuromasu.messages import say, word
from kuromasu.options import Options
from kuromasu.report.builder import ReportBuilder
from kuromasu.report.case import STAGES, Case
from kuromasu.report.sheet import FLAGS
from kuromasu.source import Source

GENERATOR = "kuromasu debug"  # This marks a page as ours.


def case_page(case: Case, lang: str, change: Change | None, *, overview: str | None = None) -> bytes:
    script = files(__package__).joinpath("templates/editor.js").read_text(encoding="utf-8") if case.editor else ""
    return _render("case.html", lang, script=script, case=case, change=change, overview=overview, linked=True)


def overview_page(summaries: Sequence[Summary], totals: Totals, comparison: Comparison | None, lang: str) -> bytes:
    worst_first = sorted(summaries, key=lambda summary: STANDINGS.index(summary.standing))
    warnings = dict.fromkeys(word(summary.warning, lang) for summary in worst_first if summary.warning)
    return _render(
        "overview.html", lang, summaries=worst_first, warnings=warnings, totals=totals, comparison=comparison
    )


def in_one_file(source: Source, options: Options) -> bytes:
    """The report on one input for the web page, with its images inside, so that nothing is written to disk."""
    case = ReportBuilder(source.name, lambda: source, options, _data_url).run()
    return _render("case.html", options.lang, case=case, change=None, overview=None, linked=False, on_page=True)


def _data_url(name: str, data: bytes) -> str:
    return f"data:image/{'png' if name.endswith('.png') else 'jpeg'};base64,{b64encode(data).decode()}"


def _render(template: str, lang: str, *, on_page: bool = False, script: str = "", **values: object) -> bytes:
    """The page's policy lets `script` run, and nothing else."""
    allowed = f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}" if script else "none"
    values |= {"script": script, "allowed_script": allowed}
    worded = partial(word, lang=lang, on_page=on_page)
    page = _environment().get_template(template).render(lang=lang, say=partial(say, lang), word=worded, **values)
    return page.encode(errors="backslashreplace")  # A file's name need not be valid Unicode.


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
