"""Adds up a run's figures, for both the overview and the terminal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from kuromasu.evaluate.judge import GRADES, Finding
from kuromasu.evaluate.labels import NOT_COMPARED
from kuromasu.messages import Message, Series, Text, listed
from vision.evidence import NO_CLUE, UNNAMED

READERS = ("network", "tesseract", "decided")
MOST_CONFUSIONS = 10


@dataclass
class Totals:
    statuses: Counter[str] = field(default_factory=Counter)
    grades: Counter[str] = field(default_factory=Counter)  # of labelled puzzles
    files: Counter[str] = field(default_factory=Counter)  # by whether they "passed" or "failed"
    faults: Counter[str] = field(default_factory=Counter)  # where misses began
    stages: Counter[str] = field(default_factory=Counter)  # the same, by the stage of the report
    clues: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # reader, the truth, what it said

    def count(self, finding: Finding) -> None:
        self.grades[finding.grade] += 1
        truth, result = finding.truth, finding.claim.result if finding.claim else None
        if not (truth and finding.aligned and result and result.verdict and (reading := result.reading)):
            return
        used_tesseract = any(map(reading.tesseract, reading.evidence.cells))
        for row, col in reading.evidence.cells.keys() - set(truth.hidden or ()):
            if (true := truth.clues[row][col]) == NOT_COMPARED:
                continue
            read, tesseract = {"decided": result.verdict.clues[row][col]}, reading.tesseract((row, col))
            if guesses := reading.network((row, col)):
                read["network"] = next(iter(guesses))
            if used_tesseract and true != "?":  # Tesseract is shown only what may be a number.
                read["tesseract"] = tesseract.text if tesseract else UNNAMED
            for reader, text in read.items():
                if true != NO_CLUE or text not in (NO_CLUE, UNNAMED):
                    self.clues[reader, true, text] += 1

    def add(self, other: "Totals") -> None:
        for item in fields(self):
            getattr(self, item.name).update(getattr(other, item.name))

    def accuracy(self, reader: str) -> dict[str, int]:
        pairs = [(true, text, n) for (who, true, text), n in self.clues.items() if who == reader and true != NO_CLUE]
        return {"right": sum(n for true, text, n in pairs if true == text), "clues": sum(n for *_, n in pairs)}

    def rows(self) -> Iterator[tuple[Message, Text]]:
        """Yields each heading with its figures."""
        if self.files.total() > 1:
            counts = {"all": self.files.total(), "failed": self.files["failed"]}
            yield Message("report.totals.files"), Message("report.totals.failed", **counts)
        statuses = (Series((str(n), Message(f"status.{status}")), " ") for status, n in self.statuses.most_common())
        yield Message("report.totals.results"), Series(tuple(statuses))
        if self.grades:
            grades = {grade: self.grades[grade] for grade in GRADES}
            yield Message("report.totals.labels"), Message("report.totals.grades", all=self.grades.total(), **grades)
        if self.faults:
            faults = (Series((Message(f"report.fault.{fault}"), str(n)), " ") for fault, n in self.faults.most_common())
            yield Message("report.totals.stages"), Series(tuple(faults), "; ")
        for reader in READERS:
            if pairs := Counter({(true, text): n for (who, true, text), n in self.clues.items() if who == reader}):
                yield Message(f"report.reader.{reader}"), _accuracy(pairs, **self.accuracy(reader))


def _accuracy(pairs: Counter[tuple[str, str]], right: int, clues: int) -> Text:
    unread = sum(n for (_, text), n in pairs.items() if text == UNNAMED)
    share = 1000 * right // max(clues, 1) / 10  # rounded down, so that 100.0% means all
    parts = [Message("report.totals.accuracy", right=right, all=clues, share=share)]
    if unread:
        parts.append(Message("report.totals.silent", count=unread))
    confused = [(pair, n) for pair, n in pairs.most_common() if pair[1] not in (pair[0], UNNAMED)]
    if confused:
        confusions = (
            Message("report.totals.confusion", true=_clue(true), got=_clue(got), count=n) for (true, got), n in confused
        )
        parts.append(Message("report.totals.confused", pairs=listed(confusions, MOST_CONFUSIONS)))
    return Series(tuple(parts), "; ")


def _clue(text: str) -> Text:
    return Message("detail.clue.none") if text == NO_CLUE else text
