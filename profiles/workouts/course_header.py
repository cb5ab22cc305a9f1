"""The header of an .erg or .mrc. Prose may stand in it, but what sets the watts is never passed over."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from profiles.workouts.builder import WorkoutError, read_ftp
from profiles.workouts.course_ftp import ftp_under_another_name

COMMENT = re.compile(r"#|//|;(?!\s*[;\d.,+-])")  # a semicolon before a number parts two columns
SECONDS_IN = {"minutes": 60, "seconds": 1}

_SETTING = re.compile(r"(?P<key>ftp|description)\s*(?:[=:]|[,;\s](?=\d))", re.IGNORECASE)
_IS_WATTS = {"watts": True, "percent": False, "percentage": False, "ftp": False, "%": False, "%ftp": False}
_LOOSE_TIME_UNITS = {"minutes": "minutes", "min": "minutes", "time": "minutes"}
_LOOSE_TIME_UNITS |= {"seconds": "seconds", "sec": "seconds", "hours": "hours"}


class Line(NamedTuple):
    number: int
    text: str


class Header(NamedTuple):
    description: str
    time_unit: str
    in_watts: bool
    ftp_w: float | None  # that the watts were written for


def read_header(lines: list[Line], in_watts: bool) -> Header:
    settings: dict[str, Line] = {}
    time_unit, unknown = "minutes", []
    for number, written in lines:
        text = written.removeprefix('"')
        if columns := columns_in(text):
            time_unit, power_unit = columns
            if time_unit not in SECONDS_IN or power_unit not in _IS_WATTS:
                raise WorkoutError(
                    f"the columns are {text[:40]!r}. Give a workout in MINUTES WATTS or MINUTES PERCENT.",
                    number,
                )
            in_watts = _IS_WATTS[power_unit]
        elif setting := _SETTING.match(text):
            key, value = setting["key"].lower(), text[setting.end() :].strip()
            if key == "ftp":
                value = re.sub(r"w(atts?)?$", "", _bare(value)).strip()
            if settings.setdefault(key, Line(number, value)).text != value and key == "ftp":
                raise WorkoutError("FTP is given twice, with different values. Remove one.", number)
        elif re.fullmatch(r"[\d.,]+[\s;]+[\d.,]+%?", text):
            raise WorkoutError("this point is outside [COURSE DATA]. Move it inside.", number)
        else:
            unknown.append(Line(number, text))
    description = settings["description"].text if "description" in settings else ""
    return Header(
        description, time_unit, in_watts, _ftp_w(settings.get("ftp"), unknown) if in_watts else None
    )


def _ftp_w(given: Line | None, unknown: list[Line]) -> float | None:
    given_w = read_ftp(given.text, "FTP", given.number) if given else None
    return given_w or ftp_under_another_name((number, _bare(text)) for number, text in unknown)


def columns_in(text: str) -> tuple[str, str] | None:
    """The units of time and power, if this line names them. Some programs write it as a comment."""
    words = re.findall(r'[^\s,;#"]+', text.lower())
    if len(words) < 2 or "=" in text:
        return None
    if words[0] in (*SECONDS_IN, "distance"):
        is_remark = text[0] in ";#" and words[1] not in _IS_WATTS
        return None if is_remark else (words[0], words[1])
    if len(words) == 2 and words[1] in _IS_WATTS and words[1] != "ftp":  # `Mins Percent`, but not `Time FTP`
        close = get_close_matches(words[0][:40], _LOOSE_TIME_UNITS, n=1, cutoff=0.8)
        return (_LOOSE_TIME_UNITS[close[0]], words[1]) if close else None
    return None


def _bare(text: str) -> str:
    return COMMENT.split(text)[0].lower().strip('",; \t')
