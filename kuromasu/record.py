"""The values that a record's fields can take, so that a type checker catches a misspelt one."""

from typing import Literal, TypedDict

Status = Literal[
    "solved",
    "multiple",
    "no-solution",
    "uncertain",
    "no-grid",
    "timeout",
    "error",
    "read",
    "hint",
    "on-track",
    "complete",
    "mistakes",
]
RuleName = Literal["neighbours", "reached", "needs", "passage", "overshoot", "stretch", "total", "suppose", "search"]
TextFormat = Literal["text", "puzzlink", "range", "pzprv3"]


class Step(TypedDict):
    """Cells are [row, col], from 1."""

    black: list[list[int]]
    white: list[list[int]]
    rule: RuleName
    because: list[list[int]]
    text: str
