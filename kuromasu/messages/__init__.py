"""Everything that the program says, in one catalogue for each language."""

import os
import sys
from functools import cache
from importlib import import_module

LANGUAGES = ("en", "it")


@cache
def catalogue(lang: str) -> dict[str, str]:
    parts = (import_module(f"{__name__}.{name}") for name in (lang, f"coaching_{lang}", f"pages_{lang}"))
    return {key: template for part in parts for key, template in part.MESSAGES.items()}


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
