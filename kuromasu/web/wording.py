"""Messages in the words of a page, which has buttons where the command line has options and lists.

The catalogue's "on-page.KEY" stands in for KEY, and has the same blanks or fewer.
"""

import re
from functools import cache
from string import Formatter

from kuromasu.messages import catalogue

PREFIX = "on-page."


def for_page(message: str, lang: str) -> str:
    for pattern, template in _rewordings(lang):
        if match := pattern.search(message):
            message = message.replace(match[0], template.format(**match.groupdict()))
    return " ".join(message.split())


def without_reminders(message: str, lang: str) -> tuple[str, list[str]]:
    """The message, and apart from it the reminders of the rules, which would fill a phone's screen."""
    reminders = [text for key, text in catalogue(lang).items() if key.startswith("coach.reminder.") and text in message]
    for text in reminders:
        message = message.replace(f" {text}", "")
    return message, reminders


@cache
def _rewordings(lang: str) -> list[tuple[re.Pattern[str], str]]:
    messages = catalogue(lang)
    keys = [key for key in messages if key.startswith(PREFIX)]
    return [(_pattern(messages[key.removeprefix(PREFIX)]), messages[key]) for key in keys]


def _pattern(template: str) -> re.Pattern[str]:
    """Matches what the template can say. A blank lies within one sentence."""
    parts = [
        re.escape(text) + (rf"(?P<{blank}>(?:(?!\. ).)+?)" if blank else "")
        for text, blank, _, _ in Formatter().parse(template)
    ]
    return re.compile("(?:^|(?<=[.!] ))" + "".join(parts))
