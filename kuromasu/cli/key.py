"""The `key` command solves its inputs as `solve` does, and puts all their answers into one PDF."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kuromasu.cli import targets
from kuromasu.cli.work import Event, Printout
from kuromasu.errors import OutputError, UsageError, as_ours
from kuromasu.messages import say, word
from kuromasu.options import positive
from kuromasu.output.files import Guard

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
PER_PAGE, MOST_PER_PAGE = 6, 48


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("-o", "--output", required=True, metavar="OUT.pdf", help=say(lang, "help.key.output"))
    parser.add_argument("--overwrite", action="store_true", help=say(lang, "help.overwrite"))
    parser.add_argument("--per-page", default=PER_PAGE, metavar="N", help=say(lang, "help.per-page", n=PER_PAGE))
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help=say(lang, "help.paper"))


class KeyFile:
    def __init__(self, args: Namespace, guard: Guard, lang: str) -> None:
        self._target, self._paper, self._lang = targets.named(args.output, guard, json=args.json), args.paper, lang
        self._per_page = int(positive("per-page", args.per_page, whole=True))
        if self._per_page > MOST_PER_PAGE:
            raise UsageError("per-page", given=self._per_page, limit=MOST_PER_PAGE)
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

        records, paper = [printout.record for printout in printouts], PAPERS[self._paper]
        return {"output": self._target.write(lambda file: write_key(file, records, paper, self._per_page, self._lang))}
