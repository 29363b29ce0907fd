"""A puzzle that was read from a picture. It can be answered for again and again, with no second reading."""

from dataclasses import dataclass, replace
from functools import partial

from kuromasu.errors import UsageError
from kuromasu.options import Options, answered
from kuromasu.output.drawing import Placing
from kuromasu.pipeline.answer import answer
from kuromasu.pipeline.command import command_line
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust import reconcile
from kuromasu.trust.verdict import Verdict
from vision.evidence import Evidence
from vision.reading import Reading


@dataclass(frozen=True, eq=False)
class Found:
    source: Source
    number: int  # within its file
    reading: Reading
    placing: Placing
    alone: bool  # the file can hold no other puzzle
    time: float | None = None  # of its frame, in a video
    inputs: tuple[str, ...] = ()  # the shots that it was read from

    def result(self, command: str, options: Options) -> Result:
        verdict = verdict_on(self.reading.evidence, command, options)
        result = answer(self.source, self.number, verdict, command, options, self.placing)
        result = replace(result, time=self.time, inputs=list(self.inputs))
        return replace(
            result,
            command=command_line(result, [command], options, alone=self.alone),
            reading=self.reading,
            again=partial(self._answered, command, options),
        )

    def _answered(self, command: str, options: Options, asking: Result, value: object) -> Result:
        assert asking.asked
        options = answered(options, asking.asked, value)
        if asking.asked.size is None:
            return self.result(command, options)
        if options.size != asking.asked.size:
            raise UsageError("answer.other-size", size="{}x{}".format(*options.size or ()))
        whole = replace(self.reading, evidence=self.reading.evidence.whole())
        return replace(self, reading=whole).result(command, options)


def verdict_on(evidence: Evidence, command: str, options: Options) -> Verdict:
    options.check_cells(evidence.rows, evidence.cols)
    if command == "read":
        verdict = reconcile.as_read(evidence, clues=options.clues, marks=options.marks)
    else:
        verdict = reconcile.settle(evidence, clues=options.clues, marks=options.marks, timeout=options.timeout)
    return reconcile.unmarked(verdict, options.marks) if options.no_marks else verdict
