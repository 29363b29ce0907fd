"""The `key` command solves its inputs as `solve` does, and puts all their answers into one PDF."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kuromasu.cli import targets
from kuromasu.cli.arguments import as_utf8
from kuromasu.cli.work import Event, Note, Printout
from kuromasu.errors import OutputError, UsageError, as_ours
from kuromasu.messages import Message, say, word
from kuromasu.options import positive
from kuromasu.output.files import Guard
from kuromasu.output.looks import STYLES
from kuromasu.output.note_options import title_text
from vision.draw.look import KeyDesign

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
PER_PAGE, MOST_PER_PAGE = 6, 48
HIGHEST_START = 999_999


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("-o", "--output", required=True, metavar="OUT.pdf", help=say(lang, "help.key.output"))
    parser.add_argument("--overwrite", action="store_true", help=say(lang, "help.overwrite"))
    parser.add_argument("--per-page", default=PER_PAGE, metavar="N", help=say(lang, "help.per-page", n=PER_PAGE))
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help=say(lang, "help.paper"))
    parser.add_argument("--unsolved", action="store_true", help=say(lang, "help.unsolved"))
    parser.add_argument("--start", metavar="N", help=say(lang, "help.start"))
    text = say(lang, "help.text.value")
    parser.add_argument("--title", action="append", type=as_utf8, metavar=text, help=say(lang, "help.title"))
    parser.add_argument("--style", choices=STYLES, help=say(lang, "help.style"))


def _design(args: Namespace) -> KeyDesign:
    if (per_page := int(positive("per-page", args.per_page, whole=True))) > MOST_PER_PAGE:
        raise UsageError("per-page", given=per_page, limit=MOST_PER_PAGE)
    start = None if args.start is None else int(positive("start", args.start, whole=True))
    if start and start > HIGHEST_START:
        raise UsageError("start", given=repr(args.start), limit=HIGHEST_START)
    titles = tuple(map(title_text, args.title or ()))
    return KeyDesign(PAPERS[args.paper], per_page, args.style or "fill", args.unsolved, start, titles)


class KeyFile:
    def __init__(self, args: Namespace, guard: Guard, lang: str) -> None:
        self._target, self._design, self._lang = targets.named(args.output, guard, json=args.json), _design(args), lang
        if args.output != targets.STDOUT:
            if not args.output.lower().endswith(".pdf"):
                raise OutputError("key-extension", name=args.output)
            guard.refuse_input(args.output)

    def collecting(self, events: Iterable[Event | None]) -> Iterator[Event | None]:
        """Holds the records back until the file is written, so that they name it only if it exists."""
        held: list[Printout] = []
        for event in events:
            if isinstance(event, Printout):
                held.append(event)
            else:
                yield event
        yield from self._notes(len(held))
        good = [printout for printout in held if printout.record["status"] != "error"]
        try:
            change = self._write(held) if good else {}
        except Exception as error:
            change = {"status": "error", "message": word(as_ours(error).text, self._lang)}
        for printout in held:
            failed = printout.record["status"] == "error"
            yield printout if failed else replace(printout, record=printout.record | change, last=printout is good[-1])

    def _write(self, printouts: list[Printout]) -> dict[str, str]:
        from kuromasu.output.key import write_key  # It is imported late, as it loads the drawing libraries.

        records = [printout.record for printout in printouts]
        return {"output": self._target.write(lambda file: write_key(file, records, self._design, self._lang))}

    def _notes(self, count: int) -> Iterator[Note]:
        design = self._design
        if design.titles and len(design.titles) != count:  # They have then probably slipped against their puzzles.
            yield Note(Message("note.titles", titles=len(design.titles), count=count))
        if design.unsolved and design.style in ("hatch", "outline"):
            yield Note(Message("note.unused.shading", option="--style", command="key --unsolved"))
