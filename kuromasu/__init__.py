"""Solve a Kuromasu puzzle from a photo, a screenshot, a PDF or text, and get the answer drawn on it."""

from kuromasu.shadow import refuse_shadows

refuse_shadows()  # before the imports below meet a stranger's `solver` or `vision`

from kuromasu.api import check, debug, hint, read, read_all, solve, solve_all, walkthrough  # noqa: E402
from kuromasu.errors import InputError, KuromasuError, LimitError, OutputError, ToolError, UsageError  # noqa: E402
from kuromasu.options import Reader  # noqa: E402
from kuromasu.record import RuleName, Status, Step  # noqa: E402
from kuromasu.result import Result, Walkthrough  # noqa: E402
from kuromasu.stages.values import Crops, Guesses, LatticeStage, Picture, Stages  # noqa: E402

__version__ = "0.1.0"

__all__ = [
    "Crops",
    "Guesses",
    "InputError",
    "KuromasuError",
    "LatticeStage",
    "LimitError",
    "OutputError",
    "Picture",
    "Reader",
    "Result",
    "RuleName",
    "Stages",
    "Status",
    "Step",
    "ToolError",
    "UsageError",
    "Walkthrough",
    "__version__",
    "check",
    "debug",
    "hint",
    "read",
    "read_all",
    "solve",
    "solve_all",
    "walkthrough",
]
