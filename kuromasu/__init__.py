"""Solve a Kuromasu puzzle from a photo, a screenshot, a PDF or text, and get the answer drawn on it."""

from importlib import import_module
from typing import TYPE_CHECKING

from kuromasu.shadow import refuse_shadows

refuse_shadows()  # This must come before anything imports `solver` or `vision`.

if TYPE_CHECKING:
    from kuromasu.api import annotate, check, debug, hint, read, read_all, solve, solve_all, walkthrough
    from kuromasu.errors import InputError, KuromasuError, LimitError, OutputError, ToolError, UsageError
    from kuromasu.load.sources import Shots
    from kuromasu.options import Reader
    from kuromasu.record import RuleName, Status, Step
    from kuromasu.result import Result, Walkthrough
    from kuromasu.stages.values import Crops, Guesses, LatticeStage, Picture, Stages
else:

    def __getattr__(name: str) -> object:
        """Imports each name on first use, so that the command can handle Ctrl-C before anything slow is loaded."""
        homes = ("api", "errors", "options", "record", "result", "load.sources", "stages.values")
        for home in homes if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__version__ = "0.3.0"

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
    "Shots",
    "Stages",
    "Status",
    "Step",
    "ToolError",
    "UsageError",
    "Walkthrough",
    "__version__",
    "annotate",
    "check",
    "debug",
    "hint",
    "read",
    "read_all",
    "solve",
    "solve_all",
    "walkthrough",
]
