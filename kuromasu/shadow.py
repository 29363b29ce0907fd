"""Detects a user's own `solver.py` or `vision.py`, which would hide our packages of those names."""

import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_shadows() -> None:
    home = Path(__file__).resolve().parent.parent
    for name in ("solver", "vision"):
        found = _location(name)
        if found and Path(found).resolve().with_suffix("") != home / name / "__init__" and (home / name).is_dir():
            # An import at the top would come before Ctrl-C is handled.
            from kuromasu.messages import locale_language, say

            if sys.argv[:1] == ["-m"]:  # Under `python -m kuromasu`, a traceback would help nobody.
                message = say(locale_language(), "error.shadowed", path=found, name=name)
                print(f"kuromasu: {message}", file=sys.stderr)
                sys.exit(2)
            raise ImportError(say("en", "error.shadowed", path=found, name=name), name=name)


def _location(name: str) -> str | None:
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None)
    spec = find_spec(name)
    return spec.origin or next(iter(spec.submodule_search_locations or ()), None) if spec else None
