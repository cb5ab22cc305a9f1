"""Making anyone's text fit for a terminal, a log or a reply."""

import re
import unicodedata

# Joiners, direction marks and the tags of a flag: writing needs them, and they act only in place.
_PART_OF_WRITING = re.compile("[\u200c-\u200f\u061c\U000e0020-\U000e007f]")
_CONTROL_OR_OVERRIDE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")

# To a cyclist "recover" means rest, which is the opposite of a recovery run.
EFFORT_CALLS = {"press": "Press!", "run": "Run!", "recover": "Get back!", "receive": "Receive!"}


def printable(text: str) -> str:
    """With no line break, terminal control or override of direction left in it."""
    return "".join(letter if letter.isprintable() or _is_harmless(letter) else "?" for letter in text)


def _is_harmless(letter: str) -> bool:
    """A letter that is unassigned here may be an emoji newer than this Python."""
    return bool(_PART_OF_WRITING.match(letter)) or unicodedata.category(letter) in ("Zs", "Cn")


def tidy_name(text: str) -> str:
    """To be stored: on one line, and otherwise as it was typed. Empty if nothing of it can be seen."""
    name = _CONTROL_OR_OVERRIDE.sub("?", " ".join(text.split()))
    return name if any(unicodedata.category(letter) not in ("Cf", "Zs") for letter in name) else ""


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def quoted(text: str) -> str:
    """Enough of a value for its author to recognise it."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def minutes_and_seconds(length_s: float) -> str:
    minutes, seconds = divmod(round(length_s), 60)
    return f"{minutes}:{seconds:02}"


def clock(time_s: float) -> str:
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes:02}:{seconds:02}"


def sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:].rstrip(".") + "."
