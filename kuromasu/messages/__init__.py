"""Everything that the program says, in one catalogue for each language."""

import os
import sys
from functools import cache
from importlib import import_module

LANGUAGES = ("en", "it")


@cache
def catalogue(lang: str) -> dict[str, str]:
    more = sorted(file[:-3] for file in os.listdir(__path__[0]) if file.endswith(f"_{lang}.py"))
    parts = (import_module(f"{__name__}.{name}") for name in (lang, *sorted(more, key=lambda name: "draft" in name)))
    merged = {key: template for part in parts for key, template in part.MESSAGES.items()}
    return {key: template for key, template in merged.items() if template is not None}


def say(lang: str, key: str, **values: object) -> str:
    return catalogue(lang)[key].format(**values)


def locale_language() -> str:
    """The first language of the user's locale that we speak, or English."""
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    if not name and sys.platform == "win32":
        import locale

        name = locale.getlocale()[0] or ""
    preferred = [] if name.partition(".")[0] in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    return next((code for code in (n[:2].lower() for n in (*preferred, name)) if code in LANGUAGES), "en")
